import { coreNumbers } from '../graph/core-numbers.ts';
import { coreRank } from '../graph/decompose.ts';
import { graphOf, type Vertices } from '../graph/vertices.ts';
import { termLogOdds } from '../graphlets/naive-bayes.ts';
import type { CorpusStatistics } from '../model/tables.ts';
import { scratch } from '../scratch.ts';
import type { ScannedText } from '../text/scanned-text.ts';

/** The ranker's graph has its own window, whatever the options: a model fits the graph that it was trained on. */
export const RANKER_WINDOW = 4;

// Each vertex's measures. All but the last are from 0 to 1.
/** Against the document's greatest. */
export const WEIGHTED_CORE = 0;
export const CORE_RANK = 1;
/** The share of its edges' weight that leads to words of the title. */
export const TITLE_PULL = 2;
/** Its degree against its weighted degree: low for a word that keeps the same company. */
export const VARIETY = 3;
export const GRAPHLET_ODDS = 4;
export const MEASURE_COUNT = 5;

const measureBuffer = scratch(Float32Array);

/** All that the ranker takes from graphs. For `ownKeywords` see `termLogOdds`. Holds until the next call. */
export function measureGraphs(
  text: ScannedText,
  vertices: Vertices,
  statistics: CorpusStatistics,
  ownKeywords?: Uint8Array,
): Float32Array {
  const { count, ofTerm } = vertices;
  const measures = measureBuffer(count * MEASURE_COUNT);
  const graph = graphOf(vertices, RANKER_WINDOW);
  const cores = coreNumbers(graph, true);
  // Vertices are numbered as they first occur, so the title's come first.
  let titleVertices = 0;
  for (let token = 0; token < text.titleTokenCount; token++)
    titleVertices = Math.max(titleVertices, vertices.ofToken[token] + 1);
  const { offsets, neighbours, weights } = graph;
  for (let vertex = 0; vertex < count; vertex++) {
    let strength = 0;
    let towardsTitle = 0;
    for (let at = offsets[vertex]; at < offsets[vertex + 1]; at++) {
      strength += weights[at];
      towardsTitle += weights[at] & ((neighbours[at] - titleVertices) >> 31);
    }
    measures[vertex * MEASURE_COUNT + WEIGHTED_CORE] = cores[vertex];
    measures[vertex * MEASURE_COUNT + CORE_RANK] = coreRank(graph, cores, vertex);
    measures[vertex * MEASURE_COUNT + TITLE_PULL] = towardsTitle / (strength + 2);
    measures[vertex * MEASURE_COUNT + VARIETY] = (offsets[vertex + 1] - offsets[vertex] + 1) / (strength + 1);
  }
  for (let measure = WEIGHTED_CORE; measure <= CORE_RANK; measure++) {
    let greatest = 1;
    for (let at = measure; at < count * MEASURE_COUNT; at += MEASURE_COUNT) greatest = Math.max(greatest, measures[at]);
    for (let at = measure; at < count * MEASURE_COUNT; at += MEASURE_COUNT) measures[at] /= greatest;
  }
  const odds = termLogOdds(text, statistics, ownKeywords);
  for (let term = 0; term < text.termCount; term++) {
    if (ofTerm[term] >= 0) measures[ofTerm[term] * MEASURE_COUNT + GRAPHLET_ODDS] = odds[term];
  }
  return measures.subarray(0, count * MEASURE_COUNT);
}
