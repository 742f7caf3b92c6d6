import { scratch } from '../scratch.ts';

/** An undirected graph without self-loops. Vertex v's neighbours are `neighbours[offsets[v]..offsets[v + 1])`. */
export interface WordGraph {
  vertexCount: number;
  offsets: Int32Array;
  neighbours: Int32Array;
  /** The weight of the edge at the same place in `neighbours`. */
  weights: Int32Array;
}

const offsetBuffer = scratch(Int32Array);
const neighbourBuffer = scratch(Int32Array);
const weightBuffer = scratch(Int32Array);
const firstBuffer = scratch(Int32Array);
const nextBuffer = scratch(Int32Array);
const placeBuffer = scratch(Int32Array);

/**
 * The graph-of-words of a sequence of vertices: each two positions at most `windowSize - 1` apart add 1 to the weight
 * of their edge. O(length × windowSize). Holds until the next call. Tixier et al. 2016, §2.
 */
export function buildWordGraph(
  sequence: Int32Array,
  length: number,
  vertexCount: number,
  windowSize: number,
): WordGraph {
  const reach = Math.min(windowSize - 1, length);
  const capacity = Math.min(2 * length * reach, vertexCount * vertexCount);
  const offsets = offsetBuffer(vertexCount + 1);
  const neighbours = neighbourBuffer(capacity);
  const weights = weightBuffer(capacity);

  // Each vertex's positions, as a linked list.
  const first = firstBuffer(vertexCount).fill(-1, 0, vertexCount);
  const next = nextBuffer(length);
  for (let position = length - 1; position >= 0; position--) {
    next[position] = first[sequence[position]];
    first[sequence[position]] = position;
  }

  // Where each vertex last stood in `neighbours`. A place before the current row means "not yet in this row".
  const places = placeBuffer(vertexCount).fill(-1, 0, vertexCount);
  let size = 0;
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    const rowStart = size;
    offsets[vertex] = rowStart;
    for (let position = first[vertex]; position >= 0; position = next[position]) {
      const last = Math.min(length - 1, position + reach);
      for (let near = Math.max(0, position - reach); near <= last; near++) {
        const neighbour = sequence[near];
        if (neighbour === vertex) continue;
        // Without a branch, which the processor could not foresee: `isNew` has all bits set, or none.
        const isNew = (places[neighbour] - rowStart) >> 31;
        const place = (size & isNew) | (places[neighbour] & ~isNew);
        places[neighbour] = place;
        neighbours[place] = neighbour;
        weights[place] = (weights[place] & ~isNew) + 1;
        size -= isNew;
      }
    }
  }
  offsets[vertexCount] = size;
  return { vertexCount, offsets, neighbours, weights };
}
