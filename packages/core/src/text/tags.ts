import lexicon from 'wink-lexicon/src/lexicon.js';

/** Coarse parts of speech. Those up to `ADJECTIVE` pass the part-of-speech filter. */
export const NOUN = 0;
export const PLURAL_NOUN = 1;
export const ADJECTIVE = 2;
export const GERUND = 3;
export const PARTICIPLE = 4;
export const VERB = 5;
export const ADVERB = 6;
export const PREPOSITION = 7;
export const DETERMINER = 8;
export const OTHER = 9;

const COARSE_TAGS: Record<string, number | undefined> = {
  NN: NOUN,
  NNP: NOUN,
  FW: NOUN,
  NNS: PLURAL_NOUN,
  JJ: ADJECTIVE,
  JJR: ADJECTIVE,
  JJS: ADJECTIVE,
  VBG: GERUND,
  VBN: PARTICIPLE,
  VBD: PARTICIPLE,
  VB: VERB,
  VBP: VERB,
  VBZ: VERB,
  MD: VERB,
  RB: ADVERB,
  RBR: ADVERB,
  RBS: ADVERB,
  IN: PREPOSITION,
  TO: PREPOSITION,
  DT: DETERMINER,
  PRP$: DETERMINER,
};

const SUFFIX_TAGS: readonly (readonly [RegExp, number])[] = [
  [/(?<!oma|ega|assemb|f|mono?po|fami)ly$/, ADVERB],
  [/-.*ed$/, ADJECTIVE],
  [/-.*ing$/, NOUN],
  [/..[^e]ed$/, PARTICIPLE],
  [/...ing$/, GERUND],
  [/..(?:al|ic|ous|ive|[ai]ble|ar|ary|less|ful)$/, ADJECTIVE],
  [/[^sui]s$/, PLURAL_NOUN],
];

/** The tags that a lower-case English word can take, the commonest first. An unknown word is judged by its ending. */
export function tagsOf(word: string): number[] {
  const known = lexicon[word];
  if (known) return known.map((tag) => COARSE_TAGS[tag] ?? OTHER);
  return [SUFFIX_TAGS.find(([suffix]) => suffix.test(word))?.[1] ?? NOUN];
}
