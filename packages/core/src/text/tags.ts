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

/** A map is several times quicker than an object to tell that it lacks a word. */
const LEXICON = new Map(Object.entries(lexicon));

/** The tag of an unknown word, by its ending. */
function guessTag(word: string): number {
  const isCompound = word.includes('-');
  if (word.endsWith('s')) return /..(?:ous|less)$/.test(word) ? ADJECTIVE : /[sui]s$/.test(word) ? NOUN : PLURAL_NOUN;
  if (word.endsWith('ly')) return /(?:oma|ega|assemb|f|mono?po|fami)ly$/.test(word) ? NOUN : ADVERB;
  if (word.endsWith('ed')) return isCompound ? ADJECTIVE : /..[^e]ed$/.test(word) ? PARTICIPLE : NOUN;
  if (word.endsWith('ing')) return isCompound || word.length < 6 ? NOUN : GERUND;
  return /..(?:al|ic|ive|[ai]ble|ar|ary|ful)$/.test(word) ? ADJECTIVE : NOUN;
}

/** The tags that a lower-case English word can take, the commonest first. */
export function tagsOf(word: string): number[] {
  return LEXICON.get(word)?.map((tag) => COARSE_TAGS[tag] ?? OTHER) ?? [guessTag(word)];
}
