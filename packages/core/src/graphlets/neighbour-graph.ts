import { scratch } from '../scratch.ts';
import { type ScannedText, SENTENCE_END, wordIdOf } from '../text/scanned-text.ts';
import { ADJECTIVE } from '../text/tags.ts';
import { STOP, WORD } from '../text/word-form.ts';

/** Graphlets are cubic in a vertex's degree. These two limits bound the work on any document, and spare abstracts. */
const MAX_WORDS = 1000;
export const MAX_DEGREE = 32;

/** The graph in which graphlets are found: unweighted, with an edge between neighbours in a sentence. */
export interface NeighbourGraph {
  /** The vertices are the document's terms below this number. */
  vertexCount: number;
  /** Each vertex's word id, or -1. */
  labels: Int32Array;
  /** 1 for a noun or adjective. */
  pivots: Uint8Array;
  edgeCount: number;
  /** The vertices of edge e are at 2e and 2e + 1. */
  endpoints: Int32Array;
}

const labelBuffer = scratch(Int32Array);
const pivotBuffer = scratch(Uint8Array);
const degreeBuffer = scratch(Uint8Array);
const neighbourBuffer = scratch(Int32Array);
const keyBuffer = scratch(Int32Array);
const endpoints = new Int32Array(2 * MAX_WORDS);

/**
 * The graph of a document's first `MAX_WORDS` content words, and with `hubs` its stop words too. An edge that would
 * give a vertex more than `MAX_DEGREE` neighbours is left out. Holds until the next call. Nabhan and Shaalan 2016, §2.2.
 */
export function buildNeighbourGraph(text: ScannedText, hubs: boolean): NeighbourGraph {
  const { tokenCount, termCount, kinds, tags, gaps, termOf } = text;
  const labels = labelBuffer(termCount).fill(-1, 0, termCount);
  const pivots = pivotBuffer(termCount).fill(0, 0, termCount);
  const degrees = degreeBuffer(termCount).fill(0, 0, termCount);
  const neighbours = neighbourBuffer(termCount * MAX_DEGREE);
  let vertexCount = 0;
  let edgeCount = 0;
  let previous = -1;
  for (let token = 0, words = 0; token < tokenCount && words < MAX_WORDS; token++) {
    if (gaps[token] === SENTENCE_END) previous = -1;
    if (kinds[token] !== WORD && !(hubs && kinds[token] === STOP)) continue;
    const vertex = termOf[token];
    words++;
    vertexCount = Math.max(vertexCount, vertex + 1);
    labels[vertex] = wordIdOf(text, vertex);
    if (kinds[token] === WORD && tags[token] <= ADJECTIVE) pivots[vertex] = 1;

    let isNew = previous >= 0 && previous !== vertex && degrees[previous] < MAX_DEGREE && degrees[vertex] < MAX_DEGREE;
    for (let at = 0; isNew && at < degrees[vertex]; at++) isNew = neighbours[vertex * MAX_DEGREE + at] !== previous;
    if (isNew) {
      neighbours[vertex * MAX_DEGREE + degrees[vertex]++] = endpoints[2 * edgeCount] = previous;
      neighbours[previous * MAX_DEGREE + degrees[previous]++] = endpoints[2 * edgeCount++ + 1] = vertex;
    }
    previous = vertex;
  }
  return { vertexCount, labels, pivots, edgeCount, endpoints };
}

/** Each edge's key in the table of pairs: its two labels, the lower first. Holds until the next call. */
export function pairKeysOf({ labels, edgeCount, endpoints }: NeighbourGraph): Int32Array {
  const keys = keyBuffer(2 * edgeCount);
  for (let end = 0; end < 2 * edgeCount; end += 2) {
    keys[end] = Math.min(labels[endpoints[end]], labels[endpoints[end + 1]]);
    keys[end + 1] = Math.max(labels[endpoints[end]], labels[endpoints[end + 1]]);
  }
  return keys;
}
