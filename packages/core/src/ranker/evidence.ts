import type { Vertices } from '../graph/vertices.ts';
import {
  AS_KEYWORD,
  AS_LABEL,
  type CorpusStatistics,
  DOCUMENTS,
  evidenceOf,
  RARE_BELOW,
  TABLE_SHAPES,
} from '../model/tables.ts';
import { scratch } from '../scratch.ts';
import { endingOf, type ScannedText, SENTENCE_END, wordIdOf } from '../text/scanned-text.ts';
import { WORD } from '../text/word-form.ts';
import type { Candidates } from './candidates.ts';
import { shareScale } from './scales.ts';
import { addWordRates, FIRST_AT, FREQUENCY, WORD_LENGTH, type WordAdjustment } from './word-rates.ts';

export const PHRASE_COUNTS: number = TABLE_SHAPES.phrases.countLength;

/** Changes the counts that a training document looks up, so that it is treated like a new one. */
export interface Unseen {
  /** 1 for each term that is part of one of its keywords. */
  keywordTerms: Uint8Array;
  adjustWord: WordAdjustment;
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
  /** See word-rates.ts. */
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
const ofPhrase = new Int32Array(PHRASE_COUNTS);

function addPhraseCounts({ candidates: { phrases }, statistics, unseen, phraseCounts }: Evidence): void {
  const table = statistics.tables.phrases;
  const rows = table.findAll(phrases.hashes, phrases.count);
  for (let candidate = 0; candidate < phrases.count; candidate++) {
    const row = rows[candidate];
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
  addWordRates(text, statistics, words, unseen?.adjustWord);
  addPhraseCounts(evidence);
  return evidence;
}
