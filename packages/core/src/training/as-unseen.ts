import { randomAt } from '../hashing.ts';
import { AS_FIRST, AS_KEYWORD, AS_LABEL, AS_LAST, DOCUMENTS, TOKENS } from '../model/tables.ts';
import type { Unseen } from '../ranker/evidence.ts';
import type { Labels } from './labels.ts';

const LEAST_KEPT = 0.4;
const MOST_KEPT = 0.9;
/** Up to here a binomial draw is made item by item. */
const EXACT_DRAWS = 20;

/**
 * Makes the corpus look to a training document as it would to a new one. What the document itself added is taken out,
 * or the ranker would learn to trust the counts blindly. Then a random part of the other documents is dropped too:
 * otherwise trees learn that a known phrase's count is one short exactly when it is a keyword, and they expect every
 * topic to be as well covered as the corpus's own.
 */
export function asUnseen(labels: Labels, seed: number): Unseen {
  let draws = 0;
  const random = (): number => randomAt(seed, draws++);
  const keptShare = LEAST_KEPT + (MOST_KEPT - LEAST_KEPT) * random();
  const thin = (count: number, share: number = keptShare): number => {
    if (count > EXACT_DRAWS) {
      const spread = Math.sqrt(12 * count * share * (1 - share));
      return Math.max(0, Math.min(count, Math.round(count * share + spread * (random() - 0.5))));
    }
    let kept = 0;
    for (let item = 0; item < count; item++) if (random() < share) kept++;
    return kept;
  };
  const thinDocuments = (counts: Int32Array): void => {
    const others = counts[DOCUMENTS] - counts[AS_KEYWORD];
    counts[AS_KEYWORD] = thin(counts[AS_KEYWORD]);
    counts[DOCUMENTS] = counts[AS_KEYWORD] + thin(others);
  };

  return {
    keywordTerms: labels.ofTerm,
    adjustWord(term, counts) {
      for (let column = 0; column < counts.length; column++)
        counts[column] -= labels.wordCounts[term * counts.length + column];
      const asKeyword = counts[AS_KEYWORD];
      thinDocuments(counts);
      const keywordShare = counts[AS_KEYWORD] / Math.max(1, asKeyword);
      counts[AS_FIRST] = thin(counts[AS_FIRST], keywordShare);
      counts[AS_LAST] = thin(counts[AS_LAST], keywordShare);
      for (let column = TOKENS; column < counts.length; column++) counts[column] = thin(counts[column]);
    },
    adjustPhrase(candidate, counts) {
      const absent = counts[AS_LABEL] - counts[AS_KEYWORD];
      counts[DOCUMENTS]--;
      counts[AS_KEYWORD] -= labels.ofCandidate[candidate];
      thinDocuments(counts);
      counts[AS_LABEL] = counts[AS_KEYWORD] + thin(absent);
    },
  };
}
