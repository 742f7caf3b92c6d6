import { AS_KEYWORD, AS_LABEL, DOCUMENTS } from '../model/tables.ts';
import { COMPOUND, HAS_DIGIT, INNER_CAPITAL } from '../text/word-form.ts';
import { ALIAS, FIRST_TOKEN, FREE, FREE_LEFT, FREE_RIGHT, IN_TITLE, ROW_LENGTH } from './candidates.ts';
import { type Evidence, PHRASE_COUNTS } from './evidence.ts';
import { F } from './features.ts';
import { logCount, shareScale } from './scales.ts';
import { END_RATE, FREQUENCY, IDF, KEYWORD_RATE, START_RATE, WORD_LENGTH } from './word-rates.ts';

/** Writes the screening features of a candidate to a place in a block. */
export function describeBriefly(evidence: Evidence, candidate: number, out: Uint8ClampedArray, place: number): void {
  const { text, words, phraseCounts } = evidence;
  const { termOf } = text;
  const { phrases, rows } = evidence.candidates;
  const first = phrases.firsts[candidate];
  const last = phrases.lasts[candidate];
  const tokens = last - first + 1;
  let leastIdf = 255;
  let leastRate = 255;
  let leastFrequency = 255;
  let rateSum = 0;
  let flags = 0;
  for (let token = first; token <= last; token++) {
    const word = termOf[token] * WORD_LENGTH;
    leastIdf = Math.min(leastIdf, words[word + IDF]);
    leastRate = Math.min(leastRate, words[word + KEYWORD_RATE]);
    leastFrequency = Math.min(leastFrequency, words[word + FREQUENCY]);
    rateSum += words[word + KEYWORD_RATE];
    flags |= text.flags[token];
  }

  const row = candidate * ROW_LENGTH;
  const frequency = phrases.frequencies[candidate];
  const alias = rows[row + ALIAS];
  const perOccurrence = 127 / (frequency + 1);
  out[F.tokens + place] = tokens;
  out[F.characters + place] = text.ends[last] - text.starts[first];
  out[F.lastTag + place] = text.tags[last];
  out[F.shape + place] = (flags & INNER_CAPITAL ? 4 : 0) + (flags & HAS_DIGIT ? 2 : 0) + (flags & COMPOUND ? 1 : 0);
  out[F.frequency + place] = frequency;
  out[F.first + place] = 10 * logCount(rows[row + FIRST_TOKEN]);
  out[F.title + place] = rows[row + IN_TITLE];
  out[F.freeLeft + place] = (rows[row + FREE_LEFT] + 0.5) * perOccurrence;
  out[F.freeRight + place] = (rows[row + FREE_RIGHT] + 0.5) * perOccurrence;
  out[F.free + place] = rows[row + FREE];
  out[F.alias + place] = alias < 0 ? 0 : tokens === 1 && flags & INNER_CAPITAL ? 1 : 2;
  out[F.leastWordFrequency + place] = leastFrequency;

  const counts = candidate * PHRASE_COUNTS;
  const documents = phraseCounts[counts + DOCUMENTS];
  const rarity = logCount(evidence.statistics.documentCount) - logCount(documents);
  out[F.documents + place] = 8 * logCount(documents);
  out[F.keywordRate + place] = shareScale((phraseCounts[counts + AS_KEYWORD] + 0.1) / (documents + 2));
  out[F.labels + place] = 8 * logCount(phraseCounts[counts + AS_LABEL]);
  out[F.leastIdf + place] = leastIdf;
  out[F.leastWordRate + place] = leastRate;
  out[F.meanWordRate + place] = rateSum / tokens;
  out[F.startRate + place] = words[termOf[first] * WORD_LENGTH + START_RATE];
  out[F.endRate + place] = words[termOf[last] * WORD_LENGTH + END_RATE];
  out[F.tfIdf + place] = 2 * logCount(frequency + (alias < 0 ? 0 : phrases.frequencies[alias])) * rarity;
}
