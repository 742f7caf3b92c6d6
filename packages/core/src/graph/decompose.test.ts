import fc from 'fast-check';
import { UndirectedGraph } from 'graphology';
import cores from 'graphology-cores';
import { describe, expect, it } from 'vitest';
import { graphOfWalk, walks, weightMatrix } from '../testing/graphs.ts';
import { coreNumbers } from './core-numbers.ts';
import { coreRank } from './decompose.ts';
import { shellsOf } from './levels.ts';
import { pageRank } from './page-rank.ts';
import { indexTriangles } from './triangle-index.ts';
import { trussNumbers } from './truss-numbers.ts';

const forAllGraphs = (check) =>
  fc.assert(
    fc.property(walks, (walk) => {
      const graph = graphOfWalk(walk);
      check(graph, weightMatrix(graph), walk);
    }),
    { seed: 2016, numRuns: 100, endOnFailure: true },
  );
const listed = (numbers, graph) => [...numbers.subarray(0, graph.vertexCount)];
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

function toGraphology(matrix) {
  const graph = new UndirectedGraph();
  for (const u of matrix.keys()) graph.addNode(u);
  for (const u of matrix.keys())
    for (let v = 0; v < u; v++) if (matrix[u][v]) graph.addEdge(u, v, { weight: matrix[u][v] });
  return graph;
}

/** Straight from the definition: for each k, strike out vertices of too low a degree until none is left to strike. */
function slowCores(matrix) {
  const numbers = matrix.map(() => 0);
  for (let k = 1, live = [...matrix.keys()]; live.length > 0; k++) {
    for (let before = -1; before !== live.length; ) {
      const known = live;
      before = live.length;
      live = known.filter((u) => sum(known.map((v) => matrix[u][v])) >= k);
    }
    for (const vertex of live) numbers[vertex] = k;
  }
  return numbers;
}

function slowTrusses(matrix) {
  const numbers = matrix.map(() => 2);
  const joined = matrix.map((row) => row.map(Boolean));
  for (let k = 3; joined.flat().includes(true); k++) {
    for (let struck = true; struck; ) {
      struck = false;
      for (const [u, row] of joined.entries()) {
        for (const v of row.keys()) {
          if (!row[v] || row.filter((edge, w) => edge && joined[v][w]).length >= k - 2) continue;
          row[v] = joined[v][u] = false;
          struck = true;
        }
      }
    }
    for (const [vertex, row] of joined.entries()) if (row.includes(true)) numbers[vertex] = k;
  }
  return numbers;
}

describe('the graph-of-words', () => {
  it('adds 1 for each two positions within a window, and has no self-loops', () => {
    forAllGraphs((_graph, matrix, { sequence, windowSize }) => {
      const expected = matrix.map((row) => row.map(() => 0));
      for (const [i, u] of sequence.entries()) {
        for (const [j, v] of sequence.entries()) if (u !== v && Math.abs(i - j) < windowSize) expected[u][v]++;
      }
      expect(matrix).toEqual(expected);
    });
  });
});

describe('decompositions', () => {
  it('tell a triangle from the tail that hangs on it', () => {
    const graph = graphOfWalk({ sequence: [0, 1, 2, 0, 3, 0, 3], windowSize: 2 });
    expect(listed(coreNumbers(graph, false), graph)).toEqual([2, 2, 2, 1]);
    expect(listed(coreNumbers(graph, true), graph)).toEqual([3, 2, 2, 3]);
    expect(listed(trussNumbers(graph), graph)).toEqual([3, 3, 3, 2]);
    expect(coreRank(graph, trussNumbers(graph), 0)).toBe(3 + 3 + 2);
  });

  it("give graphology's core numbers", () => {
    forAllGraphs((graph, matrix) => {
      const expected = matrix.length > 1 ? cores.coreNumber(toGraphology(matrix)) : { 0: 0 };
      expect(listed(coreNumbers(graph, false), graph)).toEqual(matrix.map((_, vertex) => expected[vertex]));
    });
  });

  it('give the weighted core numbers of the definition', () => {
    forAllGraphs((graph, matrix) => expect(listed(coreNumbers(graph, true), graph)).toEqual(slowCores(matrix)));
  });

  it('give the truss numbers of the definition, with all, some or none of the vertices as hubs', () => {
    forAllGraphs((graph, matrix) => {
      const expected = slowTrusses(matrix);
      for (const hubs of [1000, 35, 5, 0]) {
        expect(listed(trussNumbers(graph, indexTriangles(graph, hubs * graph.vertexCount)), graph)).toEqual(expected);
      }
    });
  });

  it('have at each level the density of the subgraph that it induces', () => {
    forAllGraphs((graph, matrix) => {
      const levels = listed(trussNumbers(graph), graph);
      const expected = [...new Set(levels)]
        .sort((a, b) => b - a)
        .map((level) => {
          const kept = [...matrix.keys()].filter((vertex) => levels[vertex] >= level);
          const edges = sum(kept.map((u) => kept.filter((v) => matrix[u][v]).length)) / 2;
          const size = levels.filter((other) => other === level).length;
          return { level, size, density: edges / Math.max(1, kept.length * (kept.length - 1)) };
        });
      expect(shellsOf(graph, Int32Array.from(levels))).toEqual(expected);
    });
  });
});

describe('TextRank', () => {
  it('solves the weighted PageRank equation', () => {
    forAllGraphs((graph, matrix) => {
      const scores = listed(pageRank(graph), graph);
      const strengths = matrix.map(sum);
      for (const [vertex, row] of matrix.entries()) {
        const inflow = sum(row.map((weight, other) => weight && (weight * scores[other]) / strengths[other]));
        expect(scores[vertex]).toBeCloseTo(0.15 + 0.85 * inflow, 4);
      }
    });
  });
});
