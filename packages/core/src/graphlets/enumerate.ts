import type { CountTable } from '../model/count-table.ts';
import { scratch } from '../scratch.ts';
import { MAX_DEGREE, type NeighbourGraph, pairKeysOf } from './neighbour-graph.ts';
import { edgeBit, graphletKey, ORBIT_LAYOUTS } from './orbits.ts';

/** Is given the pivot's vertex and the four integers of the graphlet's key. */
export type GraphletVisitor = (pivot: number, k0: number, k1: number, k2: number, k3: number) => void;

/** The pairs of labels, the lower first, that can be edges of a graphlet. None has the label -1. */
export type PairFilter = Pick<CountTable, 'findAll'>;

const NO_EDGE = 0;
const FREQUENT = 1;
const INFREQUENT = 2;

const indexBuffer = scratch(Int32Array);
const vertexBuffer = scratch(Int32Array);
const edgeBuffer = scratch(Uint8Array);
const matrixBuffer = scratch(Uint8Array);
const degreeBuffer = scratch(Uint8Array);
const neighbourBuffer = scratch(Int32Array);
/** The subgraph being grown, as it was grown and in order of label; and the vertices that it may grow by. */
const members = new Int32Array(4);
const sorted = new Int32Array(4);
const sortedLabels = new Int32Array(4);
const extension = new Int32Array(3 * MAX_DEGREE);

/** The vertices that have a frequent edge, renumbered. No other can be in a frequent graphlet. */
interface PrunedGraph extends Pick<NeighbourGraph, 'labels' | 'pivots'> {
  size: number;
  vertices: Int32Array;
  /** The state of every pair. An infrequent edge is never followed, but still decides which shape is induced. */
  matrix: Uint8Array;
  degrees: Uint8Array;
  neighbours: Int32Array;
}

function prune(graph: NeighbourGraph, pairs: PairFilter): PrunedGraph {
  const { vertexCount, labels, pivots, edgeCount, endpoints } = graph;
  const indexes = indexBuffer(vertexCount).fill(-1, 0, vertexCount);
  const vertices = vertexBuffer(vertexCount);
  const states = edgeBuffer(edgeCount);
  const found = pairs.findAll(pairKeysOf(graph), edgeCount);
  let size = 0;
  for (let edge = 0; edge < edgeCount; edge++) {
    const u = endpoints[2 * edge];
    const v = endpoints[2 * edge + 1];
    states[edge] = found[edge] >= 0 ? FREQUENT : INFREQUENT;
    if (states[edge] === INFREQUENT) continue;
    if (indexes[u] < 0) vertices[(indexes[u] = size++)] = u;
    if (indexes[v] < 0) vertices[(indexes[v] = size++)] = v;
  }

  const matrix = matrixBuffer(size * size).fill(NO_EDGE, 0, size * size);
  const degrees = degreeBuffer(size).fill(0, 0, size);
  const neighbours = neighbourBuffer(size * MAX_DEGREE);
  for (let edge = 0; edge < edgeCount; edge++) {
    const u = indexes[endpoints[2 * edge]];
    const v = indexes[endpoints[2 * edge + 1]];
    if (u < 0 || v < 0) continue;
    matrix[u * size + v] = matrix[v * size + u] = states[edge];
    if (states[edge] === INFREQUENT) continue;
    neighbours[u * MAX_DEGREE + degrees[u]++] = v;
    neighbours[v * MAX_DEGREE + degrees[v]++] = u;
  }
  return { size, vertices, labels, pivots, matrix, degrees, neighbours };
}

function visitOrbits(
  { size, vertices, labels, pivots, matrix }: PrunedGraph,
  count: number,
  visit: GraphletVisitor,
): void {
  sortedLabels[3] = -1;
  for (let member = 0; member < count; member++) {
    const label = labels[vertices[members[member]]];
    let place = member;
    for (; place > 0 && sortedLabels[place - 1] > label; place--) {
      sorted[place] = sorted[place - 1];
      sortedLabels[place] = sortedLabels[place - 1];
    }
    sorted[place] = members[member];
    sortedLabels[place] = label;
  }
  let mask = 0;
  for (let one = 1; one < count; one++) {
    for (let other = 0; other < one; other++) mask |= matrix[sorted[one] * size + sorted[other]] * edgeBit(one, other);
  }
  for (let place = 0; place < count; place++) {
    const pivot = vertices[sorted[place]];
    if (!pivots[pivot]) continue;
    const layout = ORBIT_LAYOUTS[mask * 4 + place];
    const key = graphletKey(layout >> 6, sortedLabels[place]);
    visit(pivot, key, sortedLabels[(layout >> 4) & 3], sortedLabels[(layout >> 2) & 3], sortedLabels[layout & 3]);
  }
}

/** The strongest state between a vertex and the first `count` members. */
function stateTowards({ size, matrix }: PrunedGraph, vertex: number, count: number): number {
  let states = NO_EDGE;
  for (let member = 0; member < count; member++) states |= matrix[vertex * size + members[member]];
  return states;
}

/** Adds `vertex` to `count` members, and grows on by `extension[from..to)` and the neighbours that only it has. */
function grow(
  graph: PrunedGraph,
  vertex: number,
  count: number,
  from: number,
  to: number,
  visit: GraphletVisitor,
): void {
  members[count] = vertex;
  if (count >= 2) visitOrbits(graph, count + 1, visit);
  if (count === 3) return;
  let end = to;
  for (let at = 0; at < graph.degrees[vertex]; at++) {
    const neighbour = graph.neighbours[vertex * MAX_DEGREE + at];
    if (neighbour > members[0] && stateTowards(graph, neighbour, count) === NO_EDGE) extension[end++] = neighbour;
  }
  for (let at = from; at < end; at++) {
    if (stateTowards(graph, extension[at], count + 1) < INFREQUENT)
      grow(graph, extension[at], count + 1, at + 1, end, visit);
  }
}

/**
 * Visits each induced, connected subgraph of three or four vertices whose edges all pass `pairs`, once for each of its
 * vertices that is a pivot. A graphlet is frequent only if its edges are, so the pruning is exact. Each subgraph is
 * grown once, from its lowest vertex, as in Wernicke's ESU algorithm.
 */
export function forEachGraphlet(graph: NeighbourGraph, pairs: PairFilter, visit: GraphletVisitor): void {
  const pruned = prune(graph, pairs);
  for (let root = 0; root < pruned.size; root++) grow(pruned, root, 0, 0, 0, visit);
}
