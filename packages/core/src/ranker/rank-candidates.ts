import { bestFirst } from '../methods/cut-off.ts';
import { scratch } from '../scratch.ts';
import { describeContexts } from './context-features.ts';
import { describeFully, describeInGraphs } from './detailed-features.ts';
import type { Evidence } from './evidence.ts';
import { FEATURES, SCREENING_COUNT } from './features.ts';
import { BLOCK, FeatureBlock, type Forest } from './forest.ts';
import { type Network, networkOutput } from './network.ts';
import { findOverlaps, type Overlaps } from './overlaps.ts';
import { describeRivals } from './rival-features.ts';
import { describeBriefly } from './screening-features.ts';

/** A small forest screens every candidate; a larger one and a network correct the scores of the best. */
export interface Scorers {
  screening: Forest;
  detailed: Forest;
  network: Network;
}

/** A document's scored candidates. Holds until the next call. */
export interface Ranking {
  evidence: Evidence;
  /** Each candidate's log-odds of being a keyword. */
  scores: Float64Array;
  /** The best candidates of the screening, at most a block of them, in that order. */
  shortlist: number[];
  overlaps: Overlaps;
  /** The features of the shortlist. */
  block: FeatureBlock;
}

/** The log-odds of a candidate of which nothing is known: about one in fifty is a keyword. */
export const PRIOR = -4;
export const BLOCKED: number = Number.NEGATIVE_INFINITY;

/** The network is asked about this many only: the others seldom reach a list. */
const NETWORK_PLACES = 16;

const block = new FeatureBlock(FEATURES.length);
const scoreBuffer = scratch(Float64Array);
const corrections = new Float64Array(BLOCK);

/** Screens all candidates, and works out the features of the best ones that are not `blocked`. */
export function shortlistCandidates(evidence: Evidence, screening: Forest, blocked: readonly number[] = []): Ranking {
  const { count } = evidence.candidates.phrases;
  const out = block.values;
  const scores = scoreBuffer(count + BLOCK).fill(PRIOR, 0, count + BLOCK);
  for (let start = 0; start < count; start += BLOCK) {
    const size = Math.min(BLOCK, count - start);
    for (let place = 0; place < size; place++) describeBriefly(evidence, start + place, out, place);
    block.seal(SCREENING_COUNT);
    block.score(screening, size, scores, start);
  }
  for (const candidate of blocked) scores[candidate] = BLOCKED;

  const shortlist = bestFirst(scores, count, BLOCK, BLOCKED);
  const overlaps = findOverlaps(evidence, shortlist);
  for (let place = 0; place < shortlist.length; place++) {
    describeBriefly(evidence, shortlist[place], out, place);
    describeFully(evidence, shortlist[place], out, place);
    describeInGraphs(evidence, shortlist[place], out, place);
  }
  describeContexts(evidence, shortlist, out);
  describeRivals(evidence, shortlist, overlaps, scores, out);
  block.seal(FEATURES.length);
  return { evidence, scores, shortlist, overlaps, block };
}

/** Writes what the detailed features add to the log-odds of a shortlist of `count`. */
export function correctScores(
  features: FeatureBlock,
  count: number,
  { detailed, network }: Scorers,
  out: Float64Array,
): void {
  features.score(detailed, count, out.fill(0), 0);
  for (let place = 0; place < Math.min(count, NETWORK_PLACES); place++) {
    out[place] = (out[place] + networkOutput(network, features.values, place)) / 2;
  }
}

export function rankCandidates(evidence: Evidence, scorers: Scorers, blocked: readonly number[]): Ranking {
  const ranking = shortlistCandidates(evidence, scorers.screening, blocked);
  const { scores, shortlist } = ranking;
  correctScores(block, shortlist.length, scorers, corrections);
  for (let place = 0; place < shortlist.length; place++) scores[shortlist[place]] += corrections[place];
  return ranking;
}
