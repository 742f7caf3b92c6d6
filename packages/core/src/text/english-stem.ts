import porter from 'natural/lib/natural/stemmers/porter_stemmer.js';
import singulars from 'wink-lexicon/src/wn-noun-exceptions.js';

/** Every rule of Porter's algorithm starts from one of these endings, and its stemmer is slow to find none. */
const HAS_SUFFIX = /(?:[seiy]|ed|ing|al|ful|ll|er|ator|ic|[ae]nt|ou|ism|[st]ion)$/;

/** Porter takes the s off "virus" and only the "es" off "viruses". */
const PLURAL_OF_SINGULAR_IN_S =
  /(?<=virus|fo?etus|^sinus|^status|^campus|^census|plexus|^bonus|^bias|^gas|^lens|^atlas)es$/;

/** The Porter stem of a lower-case word. */
export function porterStem(word: string): string {
  return HAS_SUFFIX.test(word) ? porter.stem(word) : word;
}

/** The Porter stem of a word's singular, so that "analyses" meets "analysis" and "mice" meets "mouse". */
export function stemEnglish(word: string): string {
  return porterStem(singulars[word] ?? word.replace(PLURAL_OF_SINGULAR_IN_S, ''));
}
