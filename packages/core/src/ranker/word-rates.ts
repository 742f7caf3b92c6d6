import {
  AFTER_KEYWORD,
  AS_FIRST,
  AS_KEYWORD,
  AS_LAST,
  BEFORE_KEYWORD,
  type CorpusStatistics,
  DOCUMENTS,
  TABLE_SHAPES,
  TOKENS,
} from '../model/tables.ts';
import { prefetch } from '../prefetch.ts';
import { scratch } from '../scratch.ts';
import { type ScannedText, wordIdOf } from '../text/scanned-text.ts';
import { logCount, shareScale } from './scales.ts';

// What is known of a term is a row of `Evidence.words`, with these columns. Those before `WORD_DOCUMENTS` are rates,
// on the feature scale.
export const IDF = 0;
export const KEYWORD_RATE = 1;
export const START_RATE = 2;
export const END_RATE = 3;
export const BEFORE_RATE = 4;
export const AFTER_RATE = 5;
export const REPETITION = 6;
export const WORD_DOCUMENTS = 7;
export const FREQUENCY = 8;
export const FIRST_AT = 9;
export const WORD_LENGTH = 10;

/** A packed row is three integers: the rates as bytes in the first two, and then `WORD_DOCUMENTS`. */
const PACKED_LENGTH = 3;

/** Changes the counts of a document's term before its rates are worked out. */
export type WordAdjustment = (term: number, counts: Int32Array) => void;

/**
 * The packed rows of the words met so far, at their word id + 1. They are a third of the size of the words' counts, and
 * so quicker to reach.
 */
const packedRows = new WeakMap<CorpusStatistics, Int32Array>();
const indexBuffer = scratch(Int32Array);
const counts = new Int32Array(TABLE_SHAPES.words.countLength);

/** Writes the rates of a word with the counts in `counts`. */
function writeRates(corpusSize: number, rows: Int32Array, at: number): void {
  // Each rate starts from a few made-up documents, so that one real one does not decide it.
  const perDocument = 1 / (counts[DOCUMENTS] + 3);
  const perToken = 1 / (counts[TOKENS] + 10);
  rows[at + IDF] = 8 * (logCount(corpusSize) - logCount(counts[DOCUMENTS]));
  rows[at + KEYWORD_RATE] = shareScale((counts[AS_KEYWORD] + 0.45) * perDocument);
  rows[at + START_RATE] = shareScale((counts[AS_FIRST] + 0.2) * perDocument);
  rows[at + END_RATE] = shareScale((counts[AS_LAST] + 0.2) * perDocument);
  rows[at + BEFORE_RATE] = shareScale((counts[BEFORE_KEYWORD] + 0.5) * perToken);
  rows[at + AFTER_RATE] = shareScale((counts[AFTER_KEYWORD] + 0.5) * perToken);
  rows[at + REPETITION] = 30 * (counts[TOKENS] + 6) * perDocument;
  rows[at + WORD_DOCUMENTS] = counts[DOCUMENTS];
}

function pack(words: Int32Array, at: number, packed: Int32Array, row: number): void {
  for (let column = 0; column < WORD_DOCUMENTS; column++)
    packed[row + (column >> 2)] |= Math.min(255, words[at + column]) << (8 * column);
  packed[row + 2] = words[at + WORD_DOCUMENTS];
}

function unpack(packed: Int32Array, row: number, words: Int32Array, at: number): void {
  for (let column = 0; column < 4; column++) {
    words[at + column] = (packed[row] >> (8 * column)) & 255;
    words[at + column + 4] = (packed[row + 1] >> (8 * column)) & 255;
  }
  words[at + WORD_DOCUMENTS] = packed[row + 2];
}

/** Writes the columns of `words` that come from the corpus, up to `WORD_DOCUMENTS`. */
export function addWordRates(
  text: ScannedText,
  statistics: CorpusStatistics,
  words: Int32Array,
  adjust?: WordAdjustment,
): void {
  const table = statistics.tables.words;
  const packed = packedRows.get(statistics) ?? new Int32Array((table.size + 1) * PACKED_LENGTH);
  packedRows.set(statistics, packed);
  const rows = indexBuffer(text.termCount);
  for (let term = 0; term < text.termCount; term++) rows[term] = (wordIdOf(text, term) + 1) * PACKED_LENGTH;
  prefetch(packed, rows, text.termCount);

  for (let term = 0, at = 0; term < text.termCount; term++, at += WORD_LENGTH) {
    if (!adjust && packed[rows[term]] !== 0) {
      unpack(packed, rows[term], words, at);
      continue;
    }
    const id = wordIdOf(text, term);
    table.readCounts(id, counts);
    if (id >= 0) adjust?.(term, counts);
    if (counts[DOCUMENTS] < statistics.thresholds.words) counts.fill(0);
    writeRates(statistics.documentCount, words, at);
    if (!adjust) pack(words, at, packed, rows[term]);
  }
}
