import type { Scorers } from '../ranker/rank-candidates.ts';
import type { TrainingSettings } from '../training/training-options.ts';
import type { CorpusStatistics } from './tables.ts';

/** Macro-averaged phrase F1, from 0 to 1, over so many documents. */
export interface Figures {
  documents: number;
  f1At5: number;
  f1At10: number;
}

/** How a model came about. It holds no time or path, so that the same input gives the same bytes. */
export interface ModelManifest {
  codeVersion: string;
  options: TrainingSettings;
  /** The rule by which documents were kept out of training; null if none were. */
  holdOutRule: string | null;
  counts: { trained: number; heldOut: number; words: number; phrases: number; graphlets: number };
  /** The support that a graphlet needed: above `options.minSupport` if more were frequent than a model may hold. */
  minSupport: number;
  /** The ranker's accuracy on held-out documents; null if there were none. */
  figures: Figures | null;
}

export interface ModelContent {
  manifest: ModelManifest;
  statistics: CorpusStatistics;
  scorers: Scorers;
  /** The commonest spelling of each word of a graphlet, by word id, a line each; other words' lines are empty. */
  spellings: Uint8Array;
}

export interface Model extends ModelContent {
  /** The start of a hash of the model's file. */
  id: string;
}
