import type { Decomposition } from '../options.ts';
import { coreNumbers } from './core-numbers.ts';
import { trussNumbers } from './truss-numbers.ts';
import type { WordGraph } from './word-graph.ts';

/** Each vertex's level in a decomposition. Holds until the next call. */
export const DECOMPOSE: Record<Decomposition, (graph: WordGraph) => Int32Array> = {
  truss: (graph) => trussNumbers(graph),
  'weighted-core': (graph) => coreNumbers(graph, true),
  core: (graph) => coreNumbers(graph, false),
};

/** CoreRank: the sum of the levels of a vertex's neighbours. Tixier et al. 2016, Algorithm 4. */
export function coreRank({ offsets, neighbours }: WordGraph, levels: Int32Array, vertex: number): number {
  let sum = 0;
  for (let at = offsets[vertex]; at < offsets[vertex + 1]; at++) sum += levels[neighbours[at]];
  return sum;
}
