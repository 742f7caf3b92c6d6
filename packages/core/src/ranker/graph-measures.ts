import { coreNumbers } from '../graph/core-numbers.ts';
import { coreRank } from '../graph/decompose.ts';
import { trussNumbers } from '../graph/truss-numbers.ts';
import { graphOf, type Vertices } from '../graph/vertices.ts';
import { termLogOdds } from '../graphlets/naive-bayes.ts';
import type { CorpusStatistics } from '../model/tables.ts';
import { scratch } from '../scratch.ts';
import type { ScannedText } from '../text/scanned-text.ts';

/** The ranker's graph has its own window, whatever the options: a model fits the graph that it was trained on. */
export const RANKER_WINDOW = 4;

// Each vertex's measures. The first three are shares of the document's greatest.
export const WEIGHTED_CORE = 0;
export const TRUSS = 1;
export const CORE_RANK = 2;
export const GRAPHLET_ODDS = 3;
export const MEASURE_COUNT = 4;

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
  const trusses = trussNumbers(graph);
  for (let vertex = 0; vertex < count; vertex++) {
    measures[vertex * MEASURE_COUNT + WEIGHTED_CORE] = cores[vertex];
    measures[vertex * MEASURE_COUNT + TRUSS] = trusses[vertex];
    measures[vertex * MEASURE_COUNT + CORE_RANK] = coreRank(graph, cores, vertex);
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
