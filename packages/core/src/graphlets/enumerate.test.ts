import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ENGLISH } from '../text/languages.ts';
import { scan } from '../text/scanner.ts';
import { Vocabulary } from '../text/vocabulary.ts';
import { forEachGraphlet } from './enumerate.ts';
import { buildNeighbourGraph, MAX_DEGREE } from './neighbour-graph.ts';
import { ORBIT_EDGES, readGraphletKey } from './orbits.ts';

const graphs = fc.integer({ min: 3, max: 8 }).chain((size) =>
  fc.record({
    labels: fc.uniqueArray(fc.nat(50), { minLength: size, maxLength: size }),
    pivots: fc.array(fc.boolean(), { minLength: size, maxLength: size }),
    // 0: no edge; 1: an infrequent one; more: a frequent one.
    states: fc.array(fc.constantFrom(0, 0, 0, 1, 2, 2, 2, 2), { minLength: size * size, maxLength: size * size }),
  }),
);

function* sequences(items, length) {
  if (length === 0) yield [];
  else
    for (const item of items)
      for (const rest of sequences(
        items.filter((other) => other !== item),
        length - 1,
      ))
        yield [item, ...rest];
}

/** Tries every ordered choice of vertices against every shape, and keeps each subgraph's least order of labels. */
function bruteForce({ labels, pivots }, stateOf) {
  const found = new Map();
  const byLabel = [...labels.keys()].sort((u, v) => labels[u] - labels[v]);
  for (const [orbit, edges] of ORBIT_EDGES) {
    for (const chosen of sequences(byLabel, orbit > 4 ? 4 : 3)) {
      const fits = chosen.every((u, i) =>
        chosen.slice(0, i).every((v, j) => stateOf(u, v) === (edges.some(([a, b]) => a === j && b === i) ? 2 : 0)),
      );
      const subgraph = `${chosen[0]} ${chosen.toSorted((u, v) => u - v).join()}`;
      if (fits && pivots[chosen[0]] && !found.has(subgraph))
        found.set(subgraph, `O${orbit} ${chosen.map((u) => labels[u]).join()}`);
    }
  }
  return [...found.values()].sort((a, b) => a.localeCompare(b));
}

it('finds what brute force finds, in every orbit', () => {
  const orbits = new Set();
  fc.assert(
    fc.property(graphs, ({ labels, pivots, states }) => {
      const stateOf = (u, v) => states[Math.min(u, v) * labels.length + Math.max(u, v)];
      const edges = labels.flatMap((_, u) => labels.slice(0, u).flatMap((_, v) => (stateOf(u, v) ? [u, v] : [])));
      const graph = { vertexCount: labels.length, labels, pivots, edgeCount: edges.length / 2, endpoints: edges };
      const pairs = {
        findAll: (keys, count) =>
          Array.from({ length: count }, (_, at) =>
            stateOf(labels.indexOf(keys[2 * at]), labels.indexOf(keys[2 * at + 1])) === 2 ? 0 : -1,
          ),
      };
      const found = [];
      forEachGraphlet(graph, pairs, (pivot, ...key) => {
        const { orbit, wordIds } = readGraphletKey(Int32Array.from(key), 0);
        expect(wordIds[0]).toBe(labels[pivot]);
        found.push(`O${orbit} ${wordIds.join()}`);
        orbits.add(orbit);
      });
      expect(found.sort((a, b) => a.localeCompare(b))).toEqual(bruteForce({ labels, pivots }, stateOf));
    }),
    { seed: 2016, numRuns: 200 },
  );
  expect(orbits.size).toBe(14);
});

it("has the paper's configuration for each orbit, and no shape twice", () => {
  const shapes = [...ORBIT_EDGES].map(([orbit, edges]) => {
    const distances = [0];
    for (const [near, far] of edges) distances[far] ??= distances[near] + 1;
    return `O${orbit} ${distances.join('')} ${edges.length}`;
  });
  expect(shapes.join(', ')).toBe(
    'O2 012 2, O3 011 2, O4 011 3, O5 0123 3, O6 0112 3, O7 0122 3, O8 0111 3, O9 0122 4, O10 0111 4, O11 0112 4, O12 0112 4, O13 0112 5, O14 0111 5, O15 0111 6',
  );
});

function edgesOf(text, hubs) {
  const scanned = scan({ text }, new Vocabulary(ENGLISH));
  const { edgeCount, endpoints } = buildNeighbourGraph(scanned, hubs);
  const word = (vertex) => scanned.vocabulary.spellings[scanned.termForms[vertex]];
  return Array.from(
    { length: edgeCount },
    (_, edge) => `${word(endpoints[2 * edge])}-${word(endpoints[2 * edge + 1])}`,
  );
}

it('joins neighbours within a sentence, through stop words only with hubs', () => {
  expect(edgesOf('Cancer of skin. Lung cancer, lung', false)).toEqual(['Cancer-skin', 'Lung-Cancer']);
  expect(edgesOf('Cancer of skin. Lung cancer', true)).toEqual(['Cancer-of', 'of-skin', 'Lung-Cancer']);
});

it('bounds the graph of a long document', () => {
  const words = Array.from({ length: 5000 }, (_, index) => `gene${index}x`);
  expect(edgesOf(words.join(' hub '), false)).toHaveLength(MAX_DEGREE);
  expect(edgesOf(words.join(' '), false)).toHaveLength(999);
});
