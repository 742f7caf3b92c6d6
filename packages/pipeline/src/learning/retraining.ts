import type { Figures, ModelManifest } from '@keytruss/core';

/** How a run ends if nothing goes wrong. A `held` candidate passed the gate, and awaits a promotion by hand. */
export type Verdict = 'promoted' | 'held' | 'refused' | 'unchanged';

/** An `interrupted` run is followed by another attempt; a `failed` one is not. */
export type RetrainingState = 'waiting' | 'running' | 'interrupted' | 'failed' | Verdict;

/** Two models on the same documents. */
export interface Comparison {
  on: 'held-out' | 'reference';
  /** The documents that were left out because one of the models was trained on them. */
  seen: number;
  active: Figures;
  candidate: Figures;
}

/** The manifest of a run that made a model. */
export interface Report {
  /** A hash of the documents, the options and the code's version. */
  fingerprint: string;
  /** The labelled documents of the snapshot. */
  documents: number;
  modelId: string;
  manifest: ModelManifest;
  /** The model that it was compared with. */
  activeId: string;
  comparisons: Comparison[];
}

export interface Retraining {
  id: number;
  state: RetrainingState;
  /** What it is doing, while it runs. */
  step: string | null;
  startedAt: Date | null;
  finishedAt: Date | null;
  /** Why it ended as it did. */
  reason: string | null;
  report: Report | null;
}
