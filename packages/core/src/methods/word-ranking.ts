import type { Vertices } from '../graph/vertices.ts';
import type { Keyword } from '../records.ts';
import { scratch } from '../scratch.ts';
import { PhraseTable } from '../text/phrase-table.ts';
import { type ScannedText, SPACE } from '../text/scanned-text.ts';
import { ADJECTIVE } from '../text/tags.ts';
import { ATTACHED } from '../text/word-form.ts';
import { bestFirst, keptCount, limitOf, roundScore } from './cut-off.ts';
import type { Selection } from './method.ts';

const MAX_PHRASE_TOKENS = 6;
/** A run that ends in an adjective seldom names a thing. */
const ADJECTIVE_WEIGHT = 0.3;

const phrases = new PhraseTable();
const scoreBuffer = scratch(Float64Array);

/** The last token of the run of selected words, and the letters and numbers on them, that starts at `first`. */
function runEnd(text: ScannedText, { ofToken }: Vertices, wordScores: Float32Array, first: number): number {
  let last = first;
  for (let next = first + 1; text.gaps[next] === SPACE && next - first < MAX_PHRASE_TOKENS; last = next++) {
    if (text.kinds[next] === ATTACHED) continue;
    if (ofToken[next] < 0 || wordScores[ofToken[next]] <= 0) break;
    for (let earlier = first; earlier < next; earlier++) if (ofToken[earlier] === ofToken[next]) return last;
  }
  return last;
}

/**
 * Turns a score per vertex, 0 for those not selected, into keywords. Phrases are the longest runs of selected words in
 * the text, as in Mihalcea and Tarau 2004, and score their words' mean once for each such run. Ties go to the keyword that occurs first.
 */
export function rankWords(
  text: ScannedText,
  vertices: Vertices,
  wordScores: Float32Array,
  selection: Selection,
): Keyword[] {
  const { tokenCount, kinds, gaps, tags } = text;
  const { ofToken } = vertices;
  const joins = selection.unit === 'phrase';
  const scores = scoreBuffer(vertices.length);
  phrases.reset(text, vertices.length);

  for (let token = 0, taken = -1; token < tokenCount; token = Math.max(token, taken) + 1) {
    if (ofToken[token] < 0 || wordScores[ofToken[token]] <= 0) continue;
    const hasPrefix = joins && gaps[token] === SPACE && token - 1 > taken && kinds[token - 1] === ATTACHED;
    taken = joins ? runEnd(text, vertices, wordScores, token) : token;
    let sum = 0;
    let words = 0;
    for (let word = token; word <= taken; word++) {
      if (ofToken[word] < 0) continue;
      sum += wordScores[ofToken[word]];
      words++;
    }
    const phrase = phrases.add(hasPrefix ? token - 1 : token, taken);
    const weight = phrases.frequencies[phrase] * (tags[taken] === ADJECTIVE ? ADJECTIVE_WEIGHT : 1);
    scores[phrase] = joins ? (sum / words) * weight : sum;
  }

  for (const phrase of selection.blockList.within(phrases)) scores[phrase] = 0;
  const best = bestFirst(scores, phrases.count, limitOf(selection.top));
  const kept = keptCount(
    best.map((phrase) => scores[phrase]),
    selection.top,
  );
  return best.slice(0, kept).map((phrase) => phrases.keyword(phrase, roundScore(scores[phrase])));
}
