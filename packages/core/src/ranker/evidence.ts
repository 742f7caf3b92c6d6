import type { Vertices } from '../graph/vertices.ts';
import {
  AFTER_KEYWORD,
  AS_FIRST,
  AS_KEYWORD,
  AS_LABEL,
  AS_LAST,
  BEFORE_KEYWORD,
  type CorpusStatistics,
  DOCUMENTS,
  evidenceOf,
  RARE_BELOW,
  TABLE_SHAPES,
  TOKENS,
} from '../model/tables.ts';
import { scratch } from '../scratch.ts';
import { endingOf, type ScannedText, SENTENCE_END, wordIdOf } from '../text/scanned-text.ts';
import { WORD } from '../text/word-form.ts';
import type { Candidates } from './candidates.ts';
import { logCount, shareScale } from './scales.ts';

// What is known of a term is a row of `Evidence.words`, with these columns. From `IDF` on they are on the feature scale.
export const FREQUENCY = 0;
export const FIRST_AT = 1;
export const WORD_DOCUMENTS = 2;
export const IDF = 3;
export const KEYWORD_RATE = 4;
export const START_RATE = 5;
export const END_RATE = 6;
export const BEFORE_RATE = 7;
export const AFTER_RATE = 8;
export const REPETITION = 9;
export const WORD_LENGTH = 10;

export const PHRASE_COUNTS: number = TABLE_SHAPES.phrases.countLength;
const WORD_COUNTS = TABLE_SHAPES.words.countLength;

/** Changes the counts that a training document looks up, so that it is treated like a new one. */
export interface Unseen {
  /** 1 for each term that is part of one of its keywords. */
  keywordTerms: Uint8Array;
  adjustWord(term: number, counts: Int32Array): void;
  adjustPhrase(candidate: number, counts: Int32Array): void;
}

/** All that the features of a document's candidates are made from. Holds until the next call. */
export interface Evidence {
  text: ScannedText;
  vertices: Vertices;
  /** See `measureGraphs`. */
  measures: Float32Array;
  candidates: Candidates;
  statistics: CorpusStatistics;
  unseen: Unseen | undefined;
  words: Int32Array;
  /** Each candidate's counts in the phrase table. */
  phraseCounts: Int32Array;
  /** Each token's sentence, the title being 0. */
  sentenceOf: Int32Array;
  /** The frequency of the commonest content word. */
  topFrequency: number;
}

const wordBuffer = scratch(Int32Array);
const phraseBuffer = scratch(Int32Array);
const sentenceBuffer = scratch(Int32Array);
const counts = new Int32Array(WORD_COUNTS);
const ofPhrase = new Int32Array(PHRASE_COUNTS);

/** Writes the columns from `WORD_DOCUMENTS` on, for a word with the counts in `counts`. */
function writeRates(corpusSize: number, rows: Int32Array, at: number): void {
  // Each rate starts from a few made-up documents, so that one real one does not decide it.
  const perDocument = 1 / (counts[DOCUMENTS] + 3);
  const perToken = 1 / (counts[TOKENS] + 10);
  rows[at + WORD_DOCUMENTS] = counts[DOCUMENTS];
  rows[at + IDF] = 8 * (logCount(corpusSize) - logCount(counts[DOCUMENTS]));
  rows[at + KEYWORD_RATE] = shareScale((counts[AS_KEYWORD] + 0.45) * perDocument);
  rows[at + START_RATE] = shareScale((counts[AS_FIRST] + 0.2) * perDocument);
  rows[at + END_RATE] = shareScale((counts[AS_LAST] + 0.2) * perDocument);
  rows[at + BEFORE_RATE] = shareScale((counts[BEFORE_KEYWORD] + 0.5) * perToken);
  rows[at + AFTER_RATE] = shareScale((counts[AFTER_KEYWORD] + 0.5) * perToken);
  rows[at + REPETITION] = 30 * (counts[TOKENS] + 6) * perDocument;
}

function addWordRates({ text, statistics, unseen, words }: Evidence): void {
  const table = statistics.tables.words;
  for (let term = 0; term < text.termCount; term++) {
    const id = wordIdOf(text, term);
    table.readCounts(id, counts);
    if (unseen && id >= 0) {
      unseen.adjustWord(term, counts);
      if (counts[DOCUMENTS] < statistics.thresholds.words) counts.fill(0);
    }
    writeRates(statistics.documentCount, words, term * WORD_LENGTH);
  }
}

function addPhraseCounts({ candidates: { phrases }, statistics, unseen, phraseCounts }: Evidence): void {
  const table = statistics.tables.phrases;
  for (let candidate = 0; candidate < phrases.count; candidate++) {
    const row = table.find(phrases.hashA[candidate], phrases.hashB[candidate]);
    if (row < 0) continue;
    table.readCounts(row, ofPhrase);
    unseen?.adjustPhrase(candidate, ofPhrase);
    if (evidenceOf('phrases', ofPhrase[DOCUMENTS], ofPhrase[AS_LABEL]) < statistics.thresholds.phrases) continue;
    for (let column = 0; column < PHRASE_COUNTS; column++)
      phraseCounts[candidate * PHRASE_COUNTS + column] = ofPhrase[column];
  }
}

/** How often rare words that end like this term were part of a keyword, on the feature scale. */
export function endingRate({ text, statistics, unseen }: Evidence, term: number): number {
  const table = statistics.tables.endings;
  const row = table.find(endingOf(text, term), 0);
  const id = wordIdOf(text, term);
  const countedItself = unseen && (id < 0 || statistics.tables.words.count(id, DOCUMENTS) < RARE_BELOW);
  const asKeyword = row < 0 ? 0 : table.count(row, AS_KEYWORD) - (countedItself ? unseen.keywordTerms[term] : 0);
  return shareScale((asKeyword + 3) / (20 + (row < 0 ? 0 : table.count(row, DOCUMENTS))));
}

/** Looks a document's words and candidates up in a corpus. A document of that corpus comes with `unseen`. */
export function gatherEvidence(
  text: ScannedText,
  vertices: Vertices,
  measures: Float32Array,
  candidates: Candidates,
  statistics: CorpusStatistics,
  unseen?: Unseen,
): Evidence {
  const { termCount, tokenCount, termOf, gaps, kinds } = text;
  const words = wordBuffer(termCount * WORD_LENGTH).fill(0, 0, termCount * WORD_LENGTH);
  const sentenceOf = sentenceBuffer(tokenCount + 1);
  let topFrequency = 1;
  for (let token = 0, sentence = 0; token <= tokenCount; token++) {
    if (gaps[token] === SENTENCE_END && token >= text.titleTokenCount) sentence++;
    sentenceOf[token] = sentence;
    const at = termOf[token] * WORD_LENGTH;
    const frequency = ++words[at + FREQUENCY];
    if (frequency === 1) words[at + FIRST_AT] = token;
    if (frequency > topFrequency && kinds[token] === WORD) topFrequency = frequency;
  }
  const phraseLength = candidates.phrases.count * PHRASE_COUNTS;
  const phraseCounts = phraseBuffer(phraseLength).fill(0, 0, phraseLength);
  const evidence = {
    text,
    vertices,
    measures,
    candidates,
    statistics,
    unseen,
    words,
    phraseCounts,
    sentenceOf,
    topFrequency,
  };
  addWordRates(evidence);
  addPhraseCounts(evidence);
  return evidence;
}
