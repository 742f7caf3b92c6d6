import { scratch } from '../scratch.ts';
import { ALIAS, ROW_LENGTH } from './candidates.ts';
import type { Evidence } from './evidence.ts';
import { F } from './features.ts';
import { firstPlace, type Overlaps } from './overlaps.ts';
import { probabilityOf } from './scales.ts';

const massBuffer = scratch(Float32Array);

function scoreScale(logOdds: number): number {
  return 80 + 12 * logOdds;
}

/** Writes the features that compare each shortlisted candidate's screening score with those of its rivals. */
export function describeRivals(
  { text, candidates }: Evidence,
  shortlist: readonly number[],
  { longer, shorter }: Overlaps,
  scores: Float64Array,
  out: Uint8ClampedArray,
): void {
  const { firsts, lasts, frequencies } = candidates.phrases;
  // How likely each term is to be in a keyword, summed over the candidates that hold it.
  const masses = massBuffer(text.termCount).fill(0, 0, text.termCount);
  let totalMass = 0;
  for (const candidate of shortlist) {
    const probability = probabilityOf(scores[candidate]);
    totalMass += probability;
    for (let token = firsts[candidate]; token <= lasts[candidate]; token++) masses[text.termOf[token]] += probability;
  }

  for (let place = 0; place < shortlist.length; place++) {
    const candidate = shortlist[place];
    const score = scores[candidate];
    let leastMass = totalMass;
    let massSum = 0;
    for (let token = firsts[candidate]; token <= lasts[candidate]; token++) {
      leastMass = Math.min(leastMass, masses[text.termOf[token]]);
      massSum += masses[text.termOf[token]];
    }
    const alias = candidates.rows[candidate * ROW_LENGTH + ALIAS];
    const bestLonger = longer[place] === 0 ? -1 : shortlist[firstPlace(longer[place])];
    const bestShorter = shorter[place] === 0 ? -1 : shortlist[firstPlace(shorter[place])];
    out[F.score + place] = scoreScale(score);
    out[F.place + place] = place;
    out[F.behind + place] = 16 * (scores[shortlist[0]] - score);
    out[F.totalMass + place] = 16 * totalMass;
    out[F.leastWordMass + place] = 64 * leastMass;
    out[F.shareOfWordMass + place] =
      (127 * probabilityOf(score) * (lasts[candidate] - firsts[candidate] + 1)) / massSum;
    out[F.aliasScore + place] = alias < 0 ? 0 : scoreScale(scores[alias]);
    out[F.longerMargin + place] = bestLonger < 0 ? 0 : 64 + 16 * (scores[bestLonger] - score);
    out[F.longerFrequency + place] = bestLonger < 0 ? 0 : (127 * frequencies[bestLonger]) / frequencies[candidate];
    out[F.shorterMargin + place] = bestShorter < 0 ? 0 : 64 + 16 * (scores[bestShorter] - score);
    out[F.shorterFrequency + place] = bestShorter < 0 ? 0 : (127 * frequencies[candidate]) / frequencies[bestShorter];
  }
}
