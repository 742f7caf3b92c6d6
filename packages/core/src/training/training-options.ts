import { KeywordError } from '../keyword-error.ts';
import type { FeatureGroup } from '../ranker/features.ts';
import { requireLanguage } from '../text/languages.ts';

export interface TrainingOptions {
  /** In how many documents a graphlet must occur. */
  minSupport?: number;
  /** Keep stop words as vertices of the graphlets' graph: more recall for `graphlet-bayes`, at much more work. */
  hubs?: boolean;
  /** The language of the model, and of documents that name none. Documents in others are left out. */
  language?: string;
  /** Keep a fixed tenth of the documents out of training, to measure the model on. */
  holdOut?: boolean;
  /** Features that the ranker may not use, for ablations. */
  without?: readonly FeatureGroup[];
}

export type TrainingSettings = Required<TrainingOptions>;

export function resolveTrainingOptions(options: TrainingOptions = {}): TrainingSettings {
  const { minSupport = 5, hubs = false, language = 'en', holdOut = true, without = [] } = options;
  if (!Number.isInteger(minSupport) || minSupport < 1) {
    throw new KeywordError('INVALID_OPTION', `minSupport must be an integer of 1 or more; got ${minSupport}`);
  }
  return { minSupport, hubs, language: requireLanguage(language).code, holdOut, without };
}
