type Edges = readonly (readonly [number, number])[];

/**
 * The shapes of Nabhan and Shaalan 2016, Table 1, by orbit number. Vertex 0 is the pivot, and the others follow by
 * their distance from it. The table describes O12 and O13 alike: here O12 is the 4-cycle. O11 has the pivot's
 * neighbours joined, or it would be O6.
 */
// biome-ignore format: a table
export const ORBIT_EDGES: ReadonlyMap<number, Edges> = new Map<number, Edges>([
  [2, [[0, 1], [1, 2]]],
  [3, [[0, 1], [0, 2]]],
  [4, [[0, 1], [0, 2], [1, 2]]],
  [5, [[0, 1], [1, 2], [2, 3]]],
  [6, [[0, 1], [0, 2], [2, 3]]],
  [7, [[0, 1], [1, 2], [1, 3]]],
  [8, [[0, 1], [0, 2], [0, 3]]],
  [9, [[0, 1], [1, 2], [1, 3], [2, 3]]],
  [10, [[0, 1], [0, 2], [0, 3], [2, 3]]],
  [11, [[0, 1], [0, 2], [1, 2], [2, 3]]],
  [12, [[0, 1], [0, 2], [1, 3], [2, 3]]],
  [13, [[0, 1], [0, 2], [1, 2], [1, 3], [2, 3]]],
  [14, [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3]]],
  [15, [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]]],
]);

/** The bit that stands for an edge between two of a subgraph's four places. */
export function edgeBit(one: number, other: number): number {
  const high = Math.max(one, other);
  return 1 << (((high * (high - 1)) >> 1) + Math.min(one, other));
}

function permutations(items: number[]): number[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((item) => permutations(items.filter((other) => other !== item)).map((rest) => [item, ...rest]));
}

function classify(): Uint16Array {
  const layouts = new Uint16Array(64 * 4);
  const orders = [permutations([0, 1, 2]), permutations([0, 1, 2, 3])];
  for (const [orbit, edges] of ORBIT_EDGES) {
    for (const places of orders[orbit > 4 ? 1 : 0]) {
      const mask = edges.reduce((bits, [one, other]) => bits | edgeBit(places[one], places[other]), 0);
      // Permutations come in order, so the first that fits puts symmetric vertices in the order of their places.
      layouts[mask * 4 + places[0]] ||= (orbit << 6) | (places[1] << 4) | (places[2] << 2) | (places[3] ?? 3);
    }
  }
  return layouts;
}

/**
 * For a connected subgraph whose vertices stand in order of their labels: at `edgeBits * 4 + pivot's place`, its orbit
 * (from bit 6) and the places of the orbit's vertices 1, 2 and 3 (two bits each).
 */
export const ORBIT_LAYOUTS: Uint16Array = classify();

/** A graphlet's key is this, and then the word ids of its vertices 1, 2 and 3, the last -1 if it has three. */
export function graphletKey(orbit: number, pivotId: number): number {
  return (pivotId << 4) | orbit;
}

/** The orbit and the word ids, the pivot's first, of the key that starts at `at`. */
export function readGraphletKey(rows: Int32Array, at: number): { orbit: number; wordIds: number[] } {
  const wordIds = [rows[at] >> 4, rows[at + 1], rows[at + 2], rows[at + 3]].filter((id) => id >= 0);
  return { orbit: rows[at] & 15, wordIds };
}
