import { scratch } from '../scratch.ts';
import { PUNCTUATION, type ScannedText, SENTENCE_END, SPACE, spellingOf } from '../text/scanned-text.ts';
import { ATTACHED, CAPITALISED, STOP } from '../text/word-form.ts';
import { type Evidence } from './evidence.ts';
import { F } from './features.ts';
import { BLOCK } from './forest.ts';
import { AFTER_RATE, BEFORE_RATE, END_RATE, KEYWORD_RATE, WORD_LENGTH } from './word-rates.ts';

/** What punctuation counts as, in place of a neighbouring word's rate. */
const PUNCTUATION_RATE = 42;

// Sums over each shortlisted candidate's occurrences.
const BEFORE = 0;
const BEST_BEFORE = 1;
const AFTER = 2;
const BEST_AFTER = 3;
const LEFT_EXTENSION = 4;
const RIGHT_EXTENSION = 5;
const PUNCTUATED = 6;
const LISTED = 7;
const CAPITALS = 8;
const SENTENCES = 9;
const LAST_SENTENCE = 10;
const SUM_COUNT = 11;

const sums = new Int32Array(BLOCK * SUM_COUNT);
const placeBuffer = scratch(Uint8Array);

function isAnd(text: ScannedText, token: number): boolean {
  return text.kinds[token] === STOP && spellingOf(text, token) === 'and';
}

function addOccurrence({ text, words, sentenceOf }: Evidence, first: number, last: number, at: number): void {
  const { gaps, kinds, termOf, flags } = text;
  let before = PUNCTUATION_RATE;
  let after = PUNCTUATION_RATE;
  if (gaps[first] === SPACE) {
    before = words[termOf[first - 1] * WORD_LENGTH + BEFORE_RATE];
    if (kinds[first - 1] <= ATTACHED)
      sums[at + LEFT_EXTENSION] += words[termOf[first - 1] * WORD_LENGTH + KEYWORD_RATE];
  }
  if (gaps[last + 1] === SPACE) {
    after = words[termOf[last + 1] * WORD_LENGTH + AFTER_RATE];
    if (kinds[last + 1] <= ATTACHED) sums[at + RIGHT_EXTENSION] += words[termOf[last + 1] * WORD_LENGTH + END_RATE];
  } else {
    sums[at + PUNCTUATED]++;
  }
  sums[at + BEFORE] += before;
  sums[at + AFTER] += after;
  sums[at + BEST_BEFORE] = Math.max(sums[at + BEST_BEFORE], before);
  sums[at + BEST_AFTER] = Math.max(sums[at + BEST_AFTER], after);
  const followsItem = gaps[first] === PUNCTUATION || (gaps[first] === SPACE && isAnd(text, first - 1));
  if (followsItem && (gaps[last + 1] >= PUNCTUATION || isAnd(text, last + 1))) sums[at + LISTED]++;
  if (sentenceOf[first] > 0 && gaps[first] !== SENTENCE_END && flags[first] & flags[last] & CAPITALISED)
    sums[at + CAPITALS]++;
  if (sums[at + LAST_SENTENCE] !== sentenceOf[first] + 1) sums[at + SENTENCES]++;
  sums[at + LAST_SENTENCE] = sentenceOf[first] + 1;
}

/** Writes the features that the shortlisted candidates have from what stands around their occurrences. */
export function describeContexts(evidence: Evidence, shortlist: readonly number[], out: Uint8ClampedArray): void {
  const { phrases, occurrences, occurrenceCount } = evidence.candidates;
  const places = placeBuffer(phrases.count).fill(BLOCK, 0, phrases.count);
  for (let place = 0; place < shortlist.length; place++) places[shortlist[place]] = place;
  sums.fill(0);
  for (let at = 0; at < 3 * occurrenceCount; at += 3) {
    const place = places[occurrences[at]];
    if (place < BLOCK) addOccurrence(evidence, occurrences[at + 1], occurrences[at + 2], place * SUM_COUNT);
  }

  const sentenceCount = evidence.sentenceOf[evidence.text.tokenCount];
  for (let place = 0, at = 0; place < shortlist.length; place++, at += SUM_COUNT) {
    const perOccurrence = 1 / phrases.frequencies[shortlist[place]];
    out[F.meanBefore + place] = sums[at + BEFORE] * perOccurrence;
    out[F.bestBefore + place] = sums[at + BEST_BEFORE];
    out[F.meanAfter + place] = sums[at + AFTER] * perOccurrence;
    out[F.bestAfter + place] = sums[at + BEST_AFTER];
    out[F.leftExtension + place] = sums[at + LEFT_EXTENSION] * perOccurrence;
    out[F.rightExtension + place] = sums[at + RIGHT_EXTENSION] * perOccurrence;
    out[F.beforePunctuation + place] = 127 * sums[at + PUNCTUATED] * perOccurrence;
    out[F.capitalised + place] = 127 * sums[at + CAPITALS] * perOccurrence;
    out[F.listed + place] = sums[at + LISTED];
    out[F.sentences + place] = (127 * sums[at + SENTENCES]) / sentenceCount;
  }
}
