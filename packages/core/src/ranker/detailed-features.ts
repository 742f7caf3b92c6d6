import { AS_KEYWORD, AS_LABEL, DOCUMENTS } from '../model/tables.ts';
import { STOP } from '../text/word-form.ts';
import { ALIAS, FIRST_IN_TEXT, IN_TITLE, LAST_TOKEN, ROW_LENGTH } from './candidates.ts';
import { type Evidence, endingRate, PHRASE_COUNTS } from './evidence.ts';
import { F } from './features.ts';
import { CORE_RANK, GRAPHLET_ODDS, MEASURE_COUNT, TITLE_PULL, VARIETY, WEIGHTED_CORE } from './graph-measures.ts';
import { logCount, shareScale } from './scales.ts';
import { FIRST_AT, FREQUENCY, IDF, KEYWORD_RATE, REPETITION, WORD_DOCUMENTS, WORD_LENGTH } from './word-rates.ts';

function oddsScale(logOdds: number): number {
  return 64 + 10 * Math.sign(logOdds) * Math.sqrt(Math.abs(logOdds));
}

/** Writes the features that a candidate's words have in the document's graphs. */
export function describeInGraphs(
  { text, vertices, measures, candidates }: Evidence,
  candidate: number,
  out: Uint8ClampedArray,
  place: number,
): void {
  let words = 0;
  let leastCore = 1;
  let titlePull = 0;
  let variety = 0;
  let leastCoreRank = 1;
  let greatestCoreRank = 0;
  let leastOdds = 100;
  let oddsSum = 0;
  for (let token = candidates.phrases.firsts[candidate]; token <= candidates.phrases.lasts[candidate]; token++) {
    const at = vertices.ofTerm[text.termOf[token]] * MEASURE_COUNT;
    if (at < 0) continue;
    words++;
    leastCore = Math.min(leastCore, measures[at + WEIGHTED_CORE]);
    titlePull += measures[at + TITLE_PULL];
    variety += measures[at + VARIETY];
    leastCoreRank = Math.min(leastCoreRank, measures[at + CORE_RANK]);
    greatestCoreRank = Math.max(greatestCoreRank, measures[at + CORE_RANK]);
    leastOdds = Math.min(leastOdds, measures[at + GRAPHLET_ODDS]);
    oddsSum += measures[at + GRAPHLET_ODDS];
  }
  const scale = words > 0 ? 127 : 0;
  out[F.leastCore + place] = scale * leastCore;
  out[F.titlePull + place] = (127 * titlePull) / Math.max(1, words);
  out[F.variety + place] = (127 * variety) / Math.max(1, words);
  out[F.leastCoreRank + place] = scale * leastCoreRank;
  out[F.greatestCoreRank + place] = scale * greatestCoreRank;
  out[F.leastGraphletOdds + place] = oddsScale(words > 0 ? leastOdds : 0);
  out[F.meanGraphletOdds + place] = oddsScale(oddsSum / Math.max(1, words));
}

/** Writes the detailed features that a candidate has by itself, from its words and its place in the text. */
export function describeFully(evidence: Evidence, candidate: number, out: Uint8ClampedArray, place: number): void {
  const { text, words, phraseCounts } = evidence;
  const { termOf, titleTokenCount, tokenCount } = text;
  const { phrases, rows } = evidence.candidates;
  const last = phrases.lasts[candidate];
  let count = 0;
  let inTitle = 0;
  let worstTag = 0;
  let latestWord = 0;
  let leastFrequency = tokenCount;
  let leastDocuments = evidence.statistics.documentCount;
  let greatestRate = 0;
  let greatestIdf = 0;
  let leastRepetition = 127;
  let ending = 0;
  let leastEnding = 127;
  for (let token = phrases.firsts[candidate]; token <= last; token++) {
    worstTag = Math.max(worstTag, text.tags[token]);
    if (text.kinds[token] === STOP) continue;
    const word = termOf[token] * WORD_LENGTH;
    count++;
    if (words[word + FIRST_AT] < titleTokenCount) inTitle++;
    latestWord = Math.max(latestWord, words[word + FIRST_AT]);
    leastFrequency = Math.min(leastFrequency, words[word + FREQUENCY]);
    leastDocuments = Math.min(leastDocuments, words[word + WORD_DOCUMENTS]);
    greatestRate = Math.max(greatestRate, words[word + KEYWORD_RATE]);
    greatestIdf = Math.max(greatestIdf, words[word + IDF]);
    leastRepetition = Math.min(leastRepetition, words[word + REPETITION]);
    ending = endingRate(evidence, termOf[token]);
    leastEnding = Math.min(leastEnding, ending);
  }

  const row = candidate * ROW_LENGTH;
  const frequency = phrases.frequencies[candidate];
  const firstInText = rows[row + FIRST_IN_TEXT];
  out[F.worstTag + place] = worstTag;
  out[F.lastWordLength + place] = text.ends[last] - text.starts[last];
  out[F.last + place] = (127 * rows[row + LAST_TOKEN]) / tokenCount;
  out[F.firstInText + place] = firstInText < 0 ? 127 : (120 * (firstInText - titleTokenCount)) / tokenCount;
  out[F.frequencyShare + place] = (127 * frequency) / leastFrequency;
  out[F.relativeFrequency + place] = (127 * frequency) / evidence.topFrequency;
  out[F.titleWords + place] = (127 * inTitle) / Math.max(1, count);
  out[F.titleLength + place] = titleTokenCount;
  out[F.latestWord + place] = 10 * logCount(latestWord);
  const alias = rows[row + ALIAS];
  out[F.aliasFrequency + place] = alias < 0 ? 0 : phrases.frequencies[alias];
  out[F.aliasTitle + place] = alias < 0 ? 0 : 1 + rows[alias * ROW_LENGTH + IN_TITLE];
  out[F.aliasLabels + place] = alias < 0 ? 0 : 8 * logCount(phraseCounts[alias * PHRASE_COUNTS + AS_LABEL]);

  const documents = phraseCounts[candidate * PHRASE_COUNTS + DOCUMENTS];
  const keywords = phraseCounts[candidate * PHRASE_COUNTS + AS_KEYWORD];
  const labels = phraseCounts[candidate * PHRASE_COUNTS + AS_LABEL];
  out[F.keywords + place] = 8 * logCount(keywords);
  out[F.labelRate + place] = shareScale((labels + 0.1) / (documents + 2) / 2);
  out[F.absentLabels + place] = labels - keywords;
  out[F.cohesion + place] = shareScale(documents / (leastDocuments + 1));
  out[F.greatestWordRate + place] = greatestRate;
  out[F.greatestIdf + place] = greatestIdf;
  out[F.lastIdf + place] = words[termOf[last] * WORD_LENGTH + IDF];
  out[F.leastRepetition + place] = leastRepetition;
  out[F.lastEnding + place] = ending;
  out[F.leastEnding + place] = leastEnding;
}
