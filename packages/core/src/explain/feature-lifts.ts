import { FEATURES } from '../ranker/features.ts';
import { BLOCK } from '../ranker/forest.ts';
import { correctScores, type Ranking, type Scorers } from '../ranker/rank-candidates.ts';
import type { FeatureLift } from './explanation.ts';

const SHOWN = 8;
/** These restate the screening's verdict, and so explain nothing. */
const VERDICTS = new Set(['score', 'place', 'behind']);

/**
 * By key, the features that moved each shortlisted candidate most. One feature at a time is set to the shortlist's
 * median, and all is scored again. Features interact, so the lifts do not add up to the score.
 */
export function featureLifts({ evidence, shortlist, block }: Ranking, scorers: Scorers): Map<string, FeatureLift[]> {
  const count = shortlist.length;
  const score = (): Float64Array => {
    const scores = new Float64Array(BLOCK);
    correctScores(block, count, scorers, scores);
    block.score(scorers.screening, count, scores, 0);
    return scores;
  };
  const actual = score();
  const without = FEATURES.map((_, feature) => {
    const column = block.values.subarray(feature * BLOCK, feature * BLOCK + count);
    const saved = column.slice();
    column.fill(saved.toSorted()[count >> 1]);
    const scores = score();
    column.set(saved);
    return scores;
  });

  return new Map(
    shortlist.map((candidate, place) => [
      evidence.candidates.phrases.keyOf(candidate),
      FEATURES.map((feature, index) => ({ ...feature, lift: actual[place] - without[index][place] }))
        .filter(({ name, lift }) => lift !== 0 && !VERDICTS.has(name))
        .sort((a, b) => Math.abs(b.lift) - Math.abs(a.lift))
        .slice(0, SHOWN)
        .sort((a, b) => b.lift - a.lift),
    ]),
  );
}
