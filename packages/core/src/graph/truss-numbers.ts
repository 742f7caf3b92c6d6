import { bitCount } from '../bit-count.ts';
import { scratch } from '../scratch.ts';
import { findTailTriangles, indexTriangles, type TriangleIndex } from './triangle-index.ts';
import type { WordGraph } from './word-graph.ts';

const PEELED = -1;

const numberBuffer = scratch(Int32Array);
const supportBuffer = scratch(Int32Array);
const liveBuffer = scratch(Int32Array);
const stackBuffer = scratch(Int32Array);
const foundBuffer = scratch(Int32Array);

/** Writes the number of triangles on each edge to `supports`. */
function countSupports(index: TriangleIndex, hasTails: boolean, found: Int32Array, supports: Int32Array): void {
  const { edgeCount, endpoints, bits, rowLength } = index;
  for (let edge = 0; edge < edgeCount; edge++) {
    const u = endpoints[2 * edge];
    const v = endpoints[2 * edge + 1];
    let support = hasTails ? findTailTriangles(index, u, v, found) >> 1 : 0;
    for (let at = 0; at < rowLength; at++) {
      const common = bits[u * rowLength + at] & bits[v * rowLength + at];
      support += bitCount(common);
    }
    supports[edge] = support;
  }
}

/** Takes a triangle from an edge, stacks the edge if that leaves it `level` of them, and gives the stack's height. */
function weaken(edge: number, supports: Int32Array, level: number, stack: Int32Array, height: number): number {
  const support = (supports[edge] - 1) | 0;
  supports[edge] = support;
  stack[height] = edge;
  return (height + Number(support === level)) | 0;
}

/**
 * Truss number per vertex: the largest K whose K-truss keeps one of its edges, and 2 at least. Weights are ignored.
 * A lone edge scores 2, a triangle 3. O(m^1.5). Holds until the next call. Tixier et al. 2016, §3.2.
 */
export function trussNumbers(graph: WordGraph, index: TriangleIndex = indexTriangles(graph)): Int32Array {
  const { edgeCount, endpoints, hubCount, columns, bits, rowLength, hubEdges } = index;
  const hasTails = hubCount < graph.vertexCount;
  const numbers = numberBuffer(graph.vertexCount).fill(2, 0, graph.vertexCount);
  const found = foundBuffer(2 * graph.vertexCount);
  const supports = supportBuffer(edgeCount);
  countSupports(index, hasTails, found, supports);
  const live = liveBuffer(edgeCount);
  const stack = stackBuffer(edgeCount + 1);
  let least = edgeCount;
  for (let edge = 0; edge < edgeCount; edge++) {
    live[edge] = edge;
    least = Math.min(least, supports[edge]);
  }

  // Each round peels the edges left with at most `level` triangles: those of truss number `level + 2`.
  for (let level = least, liveCount = edgeCount; liveCount > 0; level++) {
    // Here and below, an edge is written to a list and then counted in or not: the processor could not foresee a branch.
    let kept = 0;
    let height = 0;
    for (let at = 0; at < liveCount; at++) {
      const edge = live[at];
      const survives = (level - supports[edge]) >>> 31;
      live[kept] = stack[height] = edge;
      kept += survives;
      height += (~supports[edge] >>> 31) - survives;
    }
    liveCount = kept;

    const fewestOfNextTruss = ((level + 3) * (level + 2)) >> 1;
    for (let unpeeled = kept + height; height > 0 && unpeeled - height >= fewestOfNextTruss; unpeeled--) {
      const edge = stack[--height];
      const u = endpoints[2 * edge];
      const v = endpoints[2 * edge + 1];
      numbers[u] = numbers[v] = level + 2;
      if (columns[v] >= 0) bits[u * rowLength + (columns[v] >> 5)] &= ~(1 << columns[v]);
      if (columns[u] >= 0) bits[v * rowLength + (columns[u] >> 5)] &= ~(1 << columns[u]);
      let triangles = supports[edge];
      supports[edge] = PEELED;

      for (let at = 0; triangles > 0 && at < rowLength; at++) {
        const lastOfU = (Math.imul(u, hubCount) + (at << 5) + 31) | 0;
        const lastOfV = (Math.imul(v, hubCount) + (at << 5) + 31) | 0;
        let common = bits[u * rowLength + at] & bits[v * rowLength + at];
        for (; common !== 0; common &= (common - 1) | 0, triangles--) {
          const fromEnd = Math.clz32(common & (-common | 0));
          height = weaken(hubEdges[(lastOfU - fromEnd) | 0], supports, level, stack, height);
          height = weaken(hubEdges[(lastOfV - fromEnd) | 0], supports, level, stack, height);
        }
      }
      for (let at = triangles > 0 ? findTailTriangles(index, u, v, found) : 0; at > 0; at -= 2) {
        if (supports[found[at - 2]] === PEELED || supports[found[at - 1]] === PEELED) continue;
        height = weaken(found[at - 2], supports, level, stack, height);
        height = weaken(found[at - 1], supports, level, stack, height);
      }
    }
    if (height === 0) continue;
    // Too few edges stand for another level, so the triangles of the densest part need no walking.
    for (let end = 0; end < 2 * edgeCount; end++)
      if (supports[end >> 1] !== PEELED) numbers[endpoints[end]] = level + 2;
    break;
  }
  return numbers;
}
