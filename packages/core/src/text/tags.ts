import lexicon from 'wink-lexicon/src/lexicon.js';
import { WordNumbers } from './word-numbers.ts';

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

/** An entry is a word's commonest tag, and above that a bit for each tag that it can take. */
const TAG_BITS = 4;
const ANY_NOUN = ((1 << NOUN) | (1 << PLURAL_NOUN)) << TAG_BITS;

function readLexicon(): WordNumbers {
  const words = Object.keys(lexicon);
  const entries = new WordNumbers(words.length);
  for (const word of words) {
    let entry = 0;
    for (const name of lexicon[word]) {
      const tag = COARSE_TAGS[name] ?? OTHER;
      entry = (entry || tag) | (1 << (tag + TAG_BITS));
    }
    entries.set(word, entry);
  }
  return entries;
}

const LEXICON = readLexicon();

/** The tag of an unknown word, by its ending. */
function guessTag(word: string): number {
  const isCompound = word.includes('-');
  if (word.endsWith('s')) return /..(?:ous|less)$/.test(word) ? ADJECTIVE : /[sui]s$/.test(word) ? NOUN : PLURAL_NOUN;
  if (word.endsWith('ly')) return /(?:oma|ega|assemb|f|mono?po|fami)ly$/.test(word) ? NOUN : ADVERB;
  if (word.endsWith('ed')) return isCompound ? ADJECTIVE : /..[^e]ed$/.test(word) ? PARTICIPLE : NOUN;
  if (word.endsWith('ing')) return isCompound || word.length < 6 ? NOUN : GERUND;
  return /..(?:al|ic|ive|[ai]ble|ar|ary|ful)$/.test(word) ? ADJECTIVE : NOUN;
}

/** The commonest tag of a lower-case English word, and whether it is ever a noun. */
export function tagsOf(word: string): { tag: number; canBeNoun: boolean } {
  const entry = LEXICON.get(word);
  const tag = entry === 0 ? guessTag(word) : entry % (1 << TAG_BITS);
  return { tag, canBeNoun: tag <= PLURAL_NOUN || (entry & ANY_NOUN) !== 0 };
}
