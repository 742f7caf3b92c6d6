import { scratch } from '../scratch.ts';
import type { WordGraph } from './word-graph.ts';

const DAMPING = 0.85;
const TOLERANCE = 1e-6;
const MAX_ITERATIONS = 100;

const scoreBuffer = scratch(Float64Array);
const shareBuffer = scratch(Float64Array);
const strengthBuffer = scratch(Float64Array);

/**
 * Weighted PageRank, scaled to a mean of 1, by power iteration. Holds until the next call.
 * Mihalcea and Tarau 2004, the baseline of Tixier et al. 2016, §6.1.
 */
export function pageRank({ vertexCount, offsets, neighbours, weights }: WordGraph): Float64Array {
  const scores = scoreBuffer(vertexCount).fill(1, 0, vertexCount);
  const shares = shareBuffer(vertexCount);
  const strengths = strengthBuffer(vertexCount).fill(0, 0, vertexCount);
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    for (let at = offsets[vertex]; at < offsets[vertex + 1]; at++) strengths[vertex] += weights[at];
  }
  for (let iteration = 0, change = 1; change > TOLERANCE && iteration < MAX_ITERATIONS; iteration++) {
    change = 0;
    for (let vertex = 0; vertex < vertexCount; vertex++) shares[vertex] = scores[vertex] / strengths[vertex];
    for (let vertex = 0; vertex < vertexCount; vertex++) {
      let inflow = 0;
      for (let at = offsets[vertex]; at < offsets[vertex + 1]; at++) inflow += weights[at] * shares[neighbours[at]];
      const score = 1 - DAMPING + DAMPING * inflow;
      change = Math.max(change, Math.abs(score - scores[vertex]) / score);
      scores[vertex] = score;
    }
  }
  return scores;
}
