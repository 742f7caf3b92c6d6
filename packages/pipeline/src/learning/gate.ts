import type { KeywordDocument, Model } from '@keytruss/core';
import type { Corpus } from '@keytruss/core/learning';
import { compareModels, heldOutOf } from './compare-models.ts';
import type { Comparison } from './retraining.ts';

export interface Gate {
  /** The fewest held-out documents that a promotion may rest on. */
  minHeldOut: number;
  /** The user's own labelled documents, on which a candidate must be no worse either. */
  reference?: readonly KeywordDocument[];
}

export interface Judgement {
  comparisons: Comparison[];
  /** Why the candidate is refused. It has passed if there are none. */
  objections: string[];
}

/**
 * If labels have come apart from their documents, the held-out ones have too. Both models then score about nothing,
 * and chance would decide between them.
 */
const LEAST_F1 = 0.05;

const pointsOf = (share: number): number => Number((100 * share).toPrecision(2));

function objectionTo({ on, seen, active, candidate }: Comparison, fewest: number): string | undefined {
  if (candidate.documents < fewest) {
    const found = `${candidate.documents} ${on} documents are new to both models (${seen} are not)`;
    return `${found}, and a promotion needs ${fewest}`;
  }
  const measured = `on ${candidate.documents} ${on} documents its F1@10 is`;
  if (candidate.f1At10 < LEAST_F1) {
    const needed = `a promotion needs ${pointsOf(LEAST_F1)}`;
    return `${measured} ${pointsOf(candidate.f1At10)}, and ${needed}: check that the labels belong to their documents`;
  }
  const loss = active.f1At10 - candidate.f1At10;
  return loss > 0 ? `${measured} ${pointsOf(loss)} points below the active model's` : undefined;
}

/** A candidate passes if its F1@10 is no worse than the active model's, on enough documents that neither has seen. */
export async function judge(corpus: Corpus, active: Model, candidate: Model, gate: Gate): Promise<Judgement> {
  const judgement: Judgement = { comparisons: [], objections: [] };
  async function compare(on: Comparison['on'], source: Corpus, fewest: number): Promise<void> {
    const { seen, before, after } = await compareModels(source, active, candidate);
    const comparison = { on, seen, active: before, candidate: after };
    judgement.comparisons.push(comparison);
    const objection = objectionTo(comparison, fewest);
    if (objection) judgement.objections.push(objection);
  }
  const { minHeldOut, reference } = gate;
  await compare('held-out', heldOutOf(corpus), minHeldOut);
  if (reference) await compare('reference', () => [reference], 1);
  return judgement;
}
