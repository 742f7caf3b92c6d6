import { scratch } from '../scratch.ts';
import type { WordGraph } from './word-graph.ts';

const numberBuffer = scratch(Int32Array);
const liveBuffer = scratch(Int32Array);
const stackBuffer = scratch(Int32Array);

/**
 * Core number per vertex: the largest k whose k-core keeps it. With `weighted`, a degree is the sum of the edges'
 * weights. Peels a level at a time, in O(m) and a scan of the remaining vertices per level. Holds until the next call.
 * Tixier et al. 2016, §3.1.
 */
export function coreNumbers({ vertexCount, offsets, neighbours, weights }: WordGraph, weighted: boolean): Int32Array {
  // A vertex's degree among the remaining vertices, until it is peeled; then its core number.
  const numbers = numberBuffer(vertexCount);
  const live = liveBuffer(vertexCount);
  const stack = stackBuffer(vertexCount);
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    let degree = 0;
    for (let at = offsets[vertex]; at < offsets[vertex + 1]; at++) degree += weighted ? weights[at] : 1;
    numbers[vertex] = degree;
    live[vertex] = vertex;
  }

  let level = -1;
  for (let liveCount = vertexCount; liveCount > 0; ) {
    let kept = 0;
    let least = 0x7fffffff;
    let height = 0;
    for (let index = 0; index < liveCount; index++) {
      const vertex = live[index];
      if (numbers[vertex] <= level) continue;
      live[kept++] = vertex;
      if (numbers[vertex] < least) {
        least = numbers[vertex];
        height = 0;
      }
      if (numbers[vertex] === least) stack[height++] = vertex;
    }
    liveCount = kept;
    level = least;
    while (height > 0) {
      const vertex = stack[--height];
      for (let at = offsets[vertex]; at < offsets[vertex + 1]; at++) {
        const neighbour = neighbours[at];
        if (numbers[neighbour] <= level) continue;
        numbers[neighbour] = Math.max(level, numbers[neighbour] - (weighted ? weights[at] : 1));
        if (numbers[neighbour] === level) stack[height++] = neighbour;
      }
    }
  }
  return numbers;
}
