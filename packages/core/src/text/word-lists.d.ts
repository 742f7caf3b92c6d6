declare module 'natural/lib/natural/stemmers/*' {
  const stemmer: { stem(word: string): string };
  export default stemmer;
}

declare module 'wink-lexicon/src/lexicon.js' {
  /** Penn Treebank tags by lower-case word, the commonest first. It has no prototype. */
  const tags: Record<string, string[] | undefined>;
  export default tags;
}

declare module 'wink-lexicon/src/wn-noun-exceptions.js' {
  /** Singulars by irregular plural. It has no prototype. */
  const singulars: Record<string, string | undefined>;
  export default singulars;
}
