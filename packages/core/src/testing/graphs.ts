import fc from 'fast-check';
import { buildWordGraph, type WordGraph } from '../graph/word-graph.ts';

/** A sequence of vertices, numbered in order of first occurrence, and a window to slide over it. */
export interface Walk {
  sequence: number[];
  windowSize: number;
}

export const walks: fc.Arbitrary<Walk> = fc
  .tuple(
    fc.integer({ min: 1, max: 70 }),
    fc.array(fc.nat(), { maxLength: 120, size: 'max' }),
    fc.integer({ min: 2, max: 8 }),
  )
  .map(([words, picks, windowSize]) => {
    const sequence = picks.map((pick) => pick % words);
    const order = [...new Set(sequence)];
    return { sequence: sequence.map((word) => order.indexOf(word)), windowSize };
  });

export function graphOfWalk({ sequence, windowSize }: Walk): WordGraph {
  return buildWordGraph(Int32Array.from(sequence), sequence.length, new Set(sequence).size, windowSize);
}

/** The weight between each two vertices; 0 where there is no edge. */
export function weightMatrix({ vertexCount, offsets, neighbours, weights }: WordGraph): number[][] {
  return Array.from({ length: vertexCount }, (_, vertex) => {
    const row = Array.from({ length: vertexCount }, () => 0);
    for (let at = offsets[vertex]; at < offsets[vertex + 1]; at++) row[neighbours[at]] += weights[at];
    return row;
  });
}
