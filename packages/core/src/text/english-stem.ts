import porter from 'natural/lib/natural/stemmers/porter_stemmer.js';
import singulars from 'wink-lexicon/src/wn-noun-exceptions.js';

/** The steps of Porter's algorithm, each with the endings that its rules start from. A step is slow to find none. */
const STEPS: readonly (readonly [RegExp, (word: string) => string])[] = [
  [/s$/, porter.step1a],
  [/(?:ed|ing)$/, porter.step1b],
  [/y$/, porter.step1c],
  [/(?:tional|[ea]nci|izer|[belt]li|ousli|ation|ator|alism|ness|[lv]iti|logi)$/, porter.step2],
  [/(?:icate|ative|alize|iciti|ical|ful|ness)$/, porter.step3],
  [/(?:al|[ae]nce|er|ic|[ai]ble|[ae]nt|ous?|ism|ate|iti|i[vz]e|[st]ion)$/, porter.step4],
  [/e$/, porter.step5a],
  [/ll$/, porter.step5b],
];

/** Porter takes the s off "virus" and only the "es" off "viruses". */
const PLURAL_OF_SINGULAR_IN_S =
  /(?<=virus|fo?etus|^sinus|^status|^campus|^census|plexus|^bonus|^bias|^gas|^lens|^atlas)es$/;

const SINGULARS = new Map(Object.entries(singulars));

const MAX_STEMS = 100_000;
/** Half of all new spellings are known words in another case, or compounds of known words. */
const stems = new Map<string, string>();

/** The Porter stem of a lower-case word. */
export function porterStem(word: string): string {
  if (word.length < 3) return word;
  let stem = stems.get(word);
  if (stem !== undefined) return stem;
  stem = word;
  for (const [endings, step] of STEPS) if (endings.test(stem)) stem = step(stem);
  if (stems.size === MAX_STEMS) stems.clear();
  stems.set(word, stem);
  return stem;
}

/** The Porter stem of a word's singular, so that "analyses" meets "analysis" and "mice" meets "mouse". */
export function stemEnglish(word: string): string {
  return porterStem(SINGULARS.get(word) ?? (word.endsWith('ses') ? word.replace(PLURAL_OF_SINGULAR_IN_S, '') : word));
}
