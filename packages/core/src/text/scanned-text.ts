import { ROW_LENGTH, TRAITS, type Vocabulary, WORD_ID } from './vocabulary.ts';

/** What stands before a token; where several things do, the greatest. Only a space or a slash is inside a phrase. */
export const SPACE = 0;
export const SLASH = 1;
export const OPENING_BRACKET = 2;
export const CLOSING_BRACKET = 3;
export const PUNCTUATION = 4;
export const SENTENCE_END = 5;

/**
 * A document as tokens. The arrays are reused, so it holds until the next scan, and they are longer than their counts.
 * One more token than `tokenCount` can be read: noise after a sentence end, which spares callers a bounds check.
 */
export interface ScannedText {
  vocabulary: Vocabulary;
  /** The title, a line break, and the text. Token offsets point into it. */
  source: string;
  /** Where the text begins in `source`. */
  textOffset: number;
  tokenCount: number;
  /** The first tokens are the title's. */
  titleTokenCount: number;
  starts: Int32Array;
  ends: Int32Array;
  gaps: Uint8Array;
  /** Each token's spelling, as its number in the vocabulary, and that spelling's flags. */
  forms: Int32Array;
  flags: Uint16Array;
  /** Each token's kind and tag in its context. */
  kinds: Uint8Array;
  tags: Uint8Array;
  /** Each token's term, which the variants of a word share. Terms are numbered in order of first occurrence. */
  termOf: Int32Array;
  termCount: number;
  /** The form of each term's first token. */
  termForms: Int32Array;
  /** Whether much of the text seems not to be in the language that it was read as. */
  foreign: boolean;
}

export function spellingOf({ vocabulary, forms }: ScannedText, token: number): string {
  return vocabulary.spellings[forms[token]];
}

/** The term's row in the word table that the vocabulary uses, or -1. */
export function wordIdOf({ vocabulary, termForms }: ScannedText, term: number): number {
  return vocabulary.rows[termForms[term] * ROW_LENGTH + WORD_ID];
}

/** A 10-bit hash of the last letters of the term's first spelling. */
export function endingOf({ vocabulary, termForms }: ScannedText, term: number): number {
  return vocabulary.rows[termForms[term] * ROW_LENGTH + TRAITS] >>> 22;
}
