import porter from 'natural/lib/natural/stemmers/porter_stemmer.js';
import singulars from 'wink-lexicon/src/wn-noun-exceptions.js';
import { WordNumbers } from './word-numbers.ts';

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

const IRREGULAR_PLURALS = new WordNumbers(Object.keys(singulars).length);
for (const plural of Object.keys(singulars)) IRREGULAR_PLURALS.set(plural, 1);

const MAX_STEMS = 100_000;
/** Half of all new spellings are known words in another case, or compounds of known words. */
const stems = [''];
const stemNumbers = new WordNumbers(MAX_STEMS);

/** The Porter stem of a lower-case word. */
export function porterStem(word: string): string {
  if (word.length < 3) return word;
  const known = stemNumbers.get(word);
  if (known > 0) return stems[known];
  let stem = word;
  for (const [endings, step] of STEPS) if (endings.test(stem)) stem = step(stem);
  if (stems.length > MAX_STEMS) {
    stems.length = 1;
    stemNumbers.clear();
  }
  stemNumbers.set(word, stems.push(stem) - 1);
  return stem;
}

/** The Porter stem of a word's singular, so that "analyses" meets "analysis" and "mice" meets "mouse". */
export function stemEnglish(word: string): string {
  if (IRREGULAR_PLURALS.get(word) > 0) return porterStem(singulars[word]);
  return porterStem(word.endsWith('ses') ? word.replace(PLURAL_OF_SINGULAR_IN_S, '') : word);
}
