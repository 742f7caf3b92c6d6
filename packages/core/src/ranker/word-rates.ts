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

const RATE_COUNT = WORD_DOCUMENTS;

/** Changes the counts of a document's term before its rates are worked out. */
export type WordAdjustment = (term: number, counts: Int32Array) => void;

/** The rates of the words met so far, by word id: a third of the size of their counts, and so quicker to reach. */
interface KnownRates {
  rates: Uint8ClampedArray;
  /** 0 for a word not yet met. */
  documents: Int32Array;
}

const knownRates = new WeakMap<CorpusStatistics, KnownRates>();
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

function knownRatesOf(statistics: CorpusStatistics): KnownRates {
  const { size } = statistics.tables.words;
  const known = knownRates.get(statistics) ?? {
    rates: new Uint8ClampedArray(size * RATE_COUNT),
    documents: new Int32Array(size),
  };
  knownRates.set(statistics, known);
  return known;
}

/** Writes the columns of `words` that come from the corpus, up to `WORD_DOCUMENTS`. */
export function addWordRates(
  text: ScannedText,
  statistics: CorpusStatistics,
  words: Int32Array,
  adjust?: WordAdjustment,
): void {
  const { rates, documents } = knownRatesOf(statistics);
  for (let term = 0, at = 0; term < text.termCount; term++, at += WORD_LENGTH) {
    const id = wordIdOf(text, term);
    const isReusable = id >= 0 && !adjust;
    if (isReusable && documents[id] > 0) {
      for (let rate = 0; rate < RATE_COUNT; rate++) words[at + rate] = rates[id * RATE_COUNT + rate];
      words[at + WORD_DOCUMENTS] = documents[id];
      continue;
    }
    statistics.tables.words.readCounts(id, counts);
    if (id >= 0) adjust?.(term, counts);
    if (counts[DOCUMENTS] < statistics.thresholds.words) counts.fill(0);
    writeRates(statistics.documentCount, words, at);
    if (!isReusable) continue;
    rates.set(words.subarray(at, at + RATE_COUNT), id * RATE_COUNT);
    documents[id] = counts[DOCUMENTS];
  }
}
