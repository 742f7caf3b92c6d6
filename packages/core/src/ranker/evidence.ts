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
import type { Labels } from './labels.ts';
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
export const WORD_LENGTH = 9;

export const PHRASE_COUNTS: number = TABLE_SHAPES.phrases.countLength;
const WORD_COUNTS = TABLE_SHAPES.words.countLength;

/** All that the features of a document's candidates are made from. Holds until the next call. */
export interface Evidence {
  text: ScannedText;
  vertices: Vertices;
  /** See `measureGraphs`. */
  measures: Float32Array;
  candidates: Candidates;
  statistics: CorpusStatistics;
  own: Labels | undefined;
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

function addWordRates({ text, statistics, own, words }: Evidence): void {
  const table = statistics.tables.words;
  const corpusSize = logCount(statistics.documentCount);
  for (let term = 0; term < text.termCount; term++) {
    const id = wordIdOf(text, term);
    const isKnown = id >= 0 && table.count(id, DOCUMENTS) - (own ? 1 : 0) >= statistics.thresholds.words;
    for (let column = 0; column < WORD_COUNTS; column++) {
      counts[column] = isKnown ? table.count(id, column) - (own ? own.wordCounts[term * WORD_COUNTS + column] : 0) : 0;
    }
    // Each rate starts from a few made-up documents, so that one real one does not decide it.
    const at = term * WORD_LENGTH;
    const perDocument = 1 / (counts[DOCUMENTS] + 3);
    const perToken = 1 / (counts[TOKENS] + 10);
    words[at + WORD_DOCUMENTS] = counts[DOCUMENTS];
    words[at + IDF] = 8 * (corpusSize - logCount(counts[DOCUMENTS]));
    words[at + KEYWORD_RATE] = shareScale((counts[AS_KEYWORD] + 0.45) * perDocument);
    words[at + START_RATE] = shareScale((counts[AS_FIRST] + 0.2) * perDocument);
    words[at + END_RATE] = shareScale((counts[AS_LAST] + 0.2) * perDocument);
    words[at + BEFORE_RATE] = shareScale((counts[BEFORE_KEYWORD] + 0.5) * perToken);
    words[at + AFTER_RATE] = shareScale((counts[AFTER_KEYWORD] + 0.5) * perToken);
  }
}

function addPhraseCounts({ candidates: { phrases }, statistics, own, phraseCounts }: Evidence): void {
  const table = statistics.tables.phrases;
  for (let candidate = 0; candidate < phrases.count; candidate++) {
    const row = table.find(phrases.hashA[candidate], phrases.hashB[candidate]);
    if (row < 0) continue;
    const ownLabel = own ? own.ofCandidate[candidate] : 0;
    const documents = table.count(row, DOCUMENTS) - (own ? 1 : 0);
    const labels = table.count(row, AS_LABEL) - ownLabel;
    if (evidenceOf('phrases', documents, labels) < statistics.thresholds.phrases) continue;
    phraseCounts[candidate * PHRASE_COUNTS + DOCUMENTS] = documents;
    phraseCounts[candidate * PHRASE_COUNTS + AS_KEYWORD] = table.count(row, AS_KEYWORD) - ownLabel;
    phraseCounts[candidate * PHRASE_COUNTS + AS_LABEL] = labels;
  }
}

/** How often rare words that end like this term were part of a keyword, on the feature scale. */
export function endingRate({ text, statistics, own, words }: Evidence, term: number): number {
  const table = statistics.tables.endings;
  const row = table.find(endingOf(text, term), 0);
  const countedItself = own && words[term * WORD_LENGTH + WORD_DOCUMENTS] + 1 < RARE_BELOW;
  const asKeyword = row < 0 ? 0 : table.count(row, AS_KEYWORD) - (countedItself ? own.ofTerm[term] : 0);
  return shareScale((asKeyword + 3) / (20 + (row < 0 ? 0 : table.count(row, DOCUMENTS))));
}

/**
 * Looks a document's words and candidates up in a corpus. For a document of that corpus, `own` is what it added
 * there, and is taken out again: otherwise the ranker would learn to trust the counts blindly.
 */
export function gatherEvidence(
  text: ScannedText,
  vertices: Vertices,
  measures: Float32Array,
  candidates: Candidates,
  statistics: CorpusStatistics,
  own?: Labels,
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
    own,
    words,
    phraseCounts,
    sentenceOf,
    topFrequency,
  };
  addWordRates(evidence);
  addPhraseCounts(evidence);
  return evidence;
}
