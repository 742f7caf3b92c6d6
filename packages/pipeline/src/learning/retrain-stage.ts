import { createHash } from 'node:crypto';
import { decodeModel, type Model } from '@keytruss/core';
import { type Corpus, type TrainingHooks, type TrainingSettings, trainModel } from '@keytruss/core/learning';
import { type Gate, type Judgement, judge } from './gate.ts';
import type { Report, Verdict } from './retraining.ts';

/** The labelled documents as they stood at one instant. */
export interface Snapshot {
  corpus: Corpus;
  documents: number;
  /** The same for the same documents, in any order. */
  digest: string;
}

export interface Activation {
  /** Null while graph-workers use their own model file. */
  modelId: string | null;
  /** Set by a rollback: no retraining promotes its candidate. */
  pinned: boolean;
}

export interface Conclusion {
  state: Verdict;
  reason: string;
}

export interface Candidate {
  model: Model;
  bytes: Uint8Array;
  report: Report;
}

/** What one run does to the record. A run that has been given up for dead can change nothing. */
export interface RunStore {
  takeSnapshot(): Promise<Snapshot>;
  /** The report of the latest run that made a model. */
  lastReport(): Promise<Report | undefined>;
  /** The promoted model's bytes, if there is one. */
  promoted(): Promise<Uint8Array | undefined>;
  /** Ends a run that made no model. */
  skip(reason: string): Promise<void>;
  /** All or nothing: stores the candidate and its graphlets, promotes it if `decide` says so, and ends the run. */
  conclude(candidate: Candidate, decide: (current: Activation) => Conclusion): Promise<void>;
}

export interface RetrainingPolicy {
  training: TrainingSettings;
  gate: Gate;
  promotion: 'auto' | 'manual';
  codeVersion: string;
}

function concludeFrom(
  { modelId, activeId }: Report,
  { objections }: Judgement,
  obstacle: string | undefined,
): Conclusion {
  if (modelId === activeId) return { state: 'unchanged', reason: 'the documents give the model that is active' };
  if (objections.length > 0) return { state: 'refused', reason: objections.join('; ') };
  if (obstacle) return { state: 'held', reason: `it passed the gate, but ${obstacle}` };
  return { state: 'promoted', reason: 'it is no worse than the model that it replaces' };
}

/** Trains on a snapshot, and puts the candidate through the gate. `ownModel` is active until one is promoted. */
export async function retrain(
  store: RunStore,
  policy: RetrainingPolicy,
  ownModel: Model,
  hooks: TrainingHooks,
): Promise<void> {
  const { corpus, documents, digest } = await store.takeSnapshot();
  const fingerprint = createHash('sha256')
    .update(JSON.stringify([digest, policy]))
    .digest('hex');
  const last = await store.lastReport();
  if (last?.fingerprint === fingerprint) return store.skip(`no new labels since model ${last.modelId} was trained`);

  const bytes = await trainModel(corpus, policy.training, hooks);
  const model = decodeModel(bytes);
  hooks.onProgress?.('comparing with the active model');
  const promotedBytes = await store.promoted();
  const promoted = promotedBytes && decodeModel(promotedBytes);
  const active = promoted ?? ownModel;
  const judgement = await judge(corpus, active, model, policy.gate);

  const { id: modelId, manifest } = model;
  const report = { fingerprint, documents, modelId, manifest, activeId: active.id, comparisons: judgement.comparisons };
  const obstacleIn = (current: Activation): string | undefined => {
    if (current.pinned) return 'a rollback holds until keytruss models unpin';
    if (current.modelId !== (promoted?.id ?? null)) return 'another model was promoted meanwhile';
    return policy.promotion === 'manual' ? 'promotion is manual' : undefined;
  };
  hooks.onProgress?.('storing the model');
  await store.conclude({ model, bytes, report }, (current) => concludeFrom(report, judgement, obstacleIn(current)));
}
