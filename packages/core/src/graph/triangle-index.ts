import { scratch } from '../scratch.ts';
import type { WordGraph } from './word-graph.ts';

/**
 * A graph laid out for finding the triangles on an edge. Each vertex has its *hub* neighbours as a bitset, so that
 * common ones are found 32 at a time, and the others as a sorted list. In all but very long documents every vertex is
 * a hub; in those the bitsets would be quadratic, so only the vertices of highest degree are.
 */
export interface TriangleIndex {
  edgeCount: number;
  /** The two vertices of edge e are at 2e and 2e + 1. */
  endpoints: Int32Array;
  hubCount: number;
  /** Each vertex's column among the hubs, or -1. */
  columns: Int32Array;
  /** `rowLength` integers a vertex. */
  bits: Int32Array;
  rowLength: number;
  /** The edge between a vertex and a hub, at `vertex * hubCount + column`, wherever the bit is set. */
  hubEdges: Int32Array;
  /** A vertex's other neighbours and the edges to them, from `graph.offsets[vertex]` up to `tailEnds[vertex]`. */
  tailStarts: Int32Array;
  tailEnds: Int32Array;
  tailNeighbours: Int32Array;
  tailEdges: Int32Array;
}

/** 128 MB of edge numbers. */
const MAX_HUB_CELLS = 1 << 25;

const endpointBuffer = scratch(Int32Array);
const columnBuffer = scratch(Int32Array);
const bitBuffer = scratch(Int32Array);
const hubEdgeBuffer = scratch(Int32Array);
const tailEndBuffer = scratch(Int32Array);
const tailNeighbourBuffer = scratch(Int32Array);
const tailEdgeBuffer = scratch(Int32Array);

function hubColumns({ vertexCount, offsets }: WordGraph, hubCount: number): Int32Array {
  const columns = columnBuffer(vertexCount);
  for (let vertex = 0; vertex < vertexCount; vertex++) columns[vertex] = vertex;
  if (hubCount < vertexCount) {
    const byDegree = columns
      .slice(0, vertexCount)
      .sort((u, v) => offsets[v + 1] - offsets[v] - offsets[u + 1] + offsets[u]);
    byDegree.forEach((vertex, rank) => {
      columns[vertex] = rank < hubCount ? rank : -1;
    });
  }
  return columns;
}

/** Holds until the next call. */
export function indexTriangles(graph: WordGraph, maxHubCells: number = MAX_HUB_CELLS): TriangleIndex {
  const { vertexCount, offsets, neighbours } = graph;
  const hubCount = Math.min(vertexCount, Math.floor(maxHubCells / Math.max(1, vertexCount)));
  const rowLength = (hubCount + 31) >> 5;
  const columns = hubColumns(graph, hubCount);
  const endpoints = endpointBuffer(offsets[vertexCount] + 2);
  const bits = bitBuffer(vertexCount * rowLength).fill(0, 0, vertexCount * rowLength);
  const hubEdges = hubEdgeBuffer(vertexCount * hubCount);
  const tailEnds = tailEndBuffer(vertexCount);
  const tailNeighbours = tailNeighbourBuffer(offsets[vertexCount]);
  const tailEdges = tailEdgeBuffer(offsets[vertexCount]);
  for (let vertex = 0; vertex < vertexCount; vertex++) tailEnds[vertex] = offsets[vertex];

  let edgeCount = 0;
  for (let u = 0; u < vertexCount; u++) {
    // With tails, edges are met in order of both their vertices, which leaves every tail list sorted.
    const row = hubCount < vertexCount ? neighbours.slice(offsets[u], offsets[u + 1]).sort() : undefined;
    for (let at = offsets[u]; at < offsets[u + 1]; at++) {
      endpoints[2 * edgeCount] = u;
      const v = (endpoints[2 * edgeCount + 1] = row ? row[at - offsets[u]] : neighbours[at]);
      edgeCount += Number(v > u);
    }
  }
  for (let end = 0; end < 2 * edgeCount; end++) {
    const from = endpoints[end];
    const column = columns[endpoints[end ^ 1]];
    if (column >= 0) {
      bits[from * rowLength + (column >> 5)] |= 1 << column;
      hubEdges[from * hubCount + column] = end >> 1;
    } else {
      tailNeighbours[tailEnds[from]] = endpoints[end ^ 1];
      tailEdges[tailEnds[from]++] = end >> 1;
    }
  }
  // biome-ignore format: a plain list of fields
  return {
    edgeCount, endpoints, hubCount, columns, bits, rowLength, hubEdges, tailStarts: offsets, tailEnds, tailNeighbours, tailEdges,
  };
}

/**
 * Writes to `found`, in pairs, the edges from u and from v to each common neighbour that is not a hub, and returns
 * how many numbers it wrote. Walks the shorter list and gallops along the longer one.
 */
export function findTailTriangles(index: TriangleIndex, u: number, v: number, found: Int32Array): number {
  const { tailStarts, tailEnds, tailNeighbours, tailEdges } = index;
  if (tailEnds[u] - tailStarts[u] > tailEnds[v] - tailStarts[v]) return findTailTriangles(index, v, u, found);
  let count = 0;
  let low = tailStarts[v];
  for (let at = tailStarts[u]; at < tailEnds[u]; at++) {
    const wanted = tailNeighbours[at];
    for (let step = 1; low < tailEnds[v] && tailNeighbours[low] < wanted; ) {
      const fits = low + step < tailEnds[v] && tailNeighbours[low + step] < wanted;
      low += fits ? step + 1 : 1;
      step = fits ? 2 * step : 1;
    }
    if (low === tailEnds[v]) break;
    if (tailNeighbours[low] !== wanted) continue;
    found[count++] = tailEdges[at];
    found[count++] = tailEdges[low];
  }
  return count;
}
