import { scratch } from '../scratch.ts';
import type { ScannedText } from '../text/scanned-text.ts';
import { ADJECTIVE } from '../text/tags.ts';
import { WORD } from '../text/word-form.ts';
import { buildWordGraph, type WordGraph } from './word-graph.ts';

/** The words of a document that enter its graph, numbered in order of first occurrence. */
export interface Vertices {
  count: number;
  /** Each token's vertex, or -1. */
  ofToken: Int32Array;
  /** Each term's vertex, or -1. */
  ofTerm: Int32Array;
  /** The vertices in the order of the text. */
  sequence: Int32Array;
  length: number;
}

/** Triangles grow faster than edges. This many pairs of positions keep any decomposition within seconds. */
const MAX_PAIRS = 1_000_000;

const tokenBuffer = scratch(Int32Array);
const termBuffer = scratch(Int32Array);
const sequenceBuffer = scratch(Int32Array);

/** The content words; with `posFilter`, the nouns and adjectives, if there are any. Holds until the next call. */
export function selectVertices(text: ScannedText, posFilter: boolean): Vertices {
  const { tokenCount, termCount, kinds, tags, termOf } = text;
  const ofToken = tokenBuffer(tokenCount + 1).fill(-1, 0, tokenCount + 1);
  const ofTerm = termBuffer(termCount).fill(-1, 0, termCount);
  const sequence = sequenceBuffer(tokenCount);
  let count = 0;
  let length = 0;
  for (let token = 0; token < tokenCount; token++) {
    if (kinds[token] !== WORD || (posFilter && tags[token] > ADJECTIVE)) continue;
    if (ofTerm[termOf[token]] < 0) ofTerm[termOf[token]] = count++;
    ofToken[token] = sequence[length++] = ofTerm[termOf[token]];
  }
  return count === 0 && posFilter ? selectVertices(text, false) : { count, ofToken, ofTerm, sequence, length };
}

/** `windowSize`, or the widest window within the limit on pairs. */
export function affordableWindow({ length }: Vertices, windowSize: number): number {
  if (length * Math.min(length, windowSize - 1) <= MAX_PAIRS) return windowSize;
  return Math.max(2, Math.floor(MAX_PAIRS / length) + 1);
}

/** The document's graph-of-words. The window slides over the kept words only, and crosses sentences. */
export function graphOf(vertices: Vertices, windowSize: number): WordGraph {
  return buildWordGraph(vertices.sequence, vertices.length, vertices.count, affordableWindow(vertices, windowSize));
}
