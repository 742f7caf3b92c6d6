import { AS_KEYWORD, type CorpusStatistics, DOCUMENTS } from '../model/tables.ts';
import { scratch } from '../scratch.ts';
import type { ScannedText } from '../text/scanned-text.ts';
import { forEachKnownGraphlet } from './known-graphlets.ts';

/** Added to every count. The paper's ε = 1e-5 for unseen graphlets is larger than many real probabilities. */
const SMOOTHING = 0.1;

const oddsBuffer = scratch(Float32Array);

/** log P(g | keyword) - log P(g | other), for a graphlet with these counts. */
export function graphletLogOdds({ classTotals, tables }: CorpusStatistics, support: number, asKeyword: number): number {
  const smoothing = SMOOTHING * tables.graphlets.size;
  const ifKeyword = (asKeyword + SMOOTHING) / (classTotals[0] + smoothing);
  return Math.log((ifKeyword * (classTotals[1] + smoothing)) / (support - asKeyword + SMOOTHING));
}

/**
 * Per term, the log-odds that it is part of a keyword, given its known graphlets: a uniform prior and no unigram term.
 * For a training document, `ownKeywords` marks its keywords' terms, and the document is left out of the counts.
 * Holds until the next call. Nabhan and Shaalan 2016, equation 2.
 */
export function termLogOdds(text: ScannedText, statistics: CorpusStatistics, ownKeywords?: Uint8Array): Float32Array {
  const { graphlets } = statistics.tables;
  const odds = oddsBuffer(text.termCount).fill(0, 0, text.termCount);
  forEachKnownGraphlet(text, statistics, (pivot, row) => {
    const support = graphlets.count(row, DOCUMENTS) - (ownKeywords ? 1 : 0);
    if (support < statistics.thresholds.graphlets) return;
    odds[pivot] += graphletLogOdds(statistics, support, graphlets.count(row, AS_KEYWORD) - (ownKeywords?.[pivot] ?? 0));
  });
  return odds;
}
