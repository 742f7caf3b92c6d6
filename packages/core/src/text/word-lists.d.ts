declare module 'natural/lib/natural/stemmers/*' {
  type Step = `step${'1a' | '1b' | '1c' | '2' | '3' | '4' | '5a' | '5b'}`;
  /** Only the English stemmer has the steps. */
  const stemmer: Record<'stem' | Step, (word: string) => string>;
  export default stemmer;
}

declare module 'wink-lexicon/src/lexicon.js' {
  /** Penn Treebank tags by lower-case word, the commonest first. */
  const tags: Record<string, string[]>;
  export default tags;
}

declare module 'wink-lexicon/src/wn-noun-exceptions.js' {
  /** Singulars by irregular plural. */
  const singulars: Record<string, string>;
  export default singulars;
}
