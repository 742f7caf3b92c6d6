import { setImmediate } from 'node:timers/promises';
import manifest from '../../../../package.json' with { type: 'json' };
import { measureRanker } from '../evaluation/measure-ranker.ts';
import { KeywordError } from '../keyword-error.ts';
import type { ModelContent } from '../model/model.ts';
import { encodeModel } from '../model/model-file.ts';
import { type Corpus, HOLD_OUT_RULE, isHeldOut, type LabelledDocument, usableUnder } from './corpus.ts';
import { countCorpus, type RunCountJob } from './count-corpus.ts';
import { countShard } from './count-shard.ts';
import { fitRanker } from './fit-ranker.ts';
import { Sample } from './sample.ts';
import { findSpellings } from './spellings.ts';
import { resolveTrainingOptions, type TrainingOptions, type TrainingSettings } from './training-options.ts';

export const MIN_LABELLED_DOCUMENTS = 20;
/** In characters: about 13,000 abstracts to fit the trees on, and 2,000 to measure them. All documents are counted. */
const FITTING_BUDGET = 24_000_000;
const MEASURING_BUDGET = 4_000_000;

/** How the work is run. Nothing here changes the model. */
export interface TrainingHooks {
  /** Runs a job elsewhere, by `countShard` on the same corpus. It is called for many jobs at once. */
  runJob?: RunCountJob;
  /** The least number of jobs that each table is counted in. */
  shards?: number;
  /** Is told what is being done and, where known, the share of it that is done. It may throw to stop the training. */
  onProgress?: (step: string, share?: number) => void;
}

/** Runs one job at a time, since each may fill its memory. */
function runHere(corpus: Corpus): RunCountJob {
  let last: Promise<unknown> = Promise.resolve();
  return (job) => {
    const counted = last.then(() => countShard(corpus, job));
    last = counted;
    return counted;
  };
}

interface Survey {
  trained: number;
  heldOut: number;
  toFit: LabelledDocument[];
  toMeasure: LabelledDocument[];
}

async function survey(corpus: Corpus, settings: TrainingSettings): Promise<Survey> {
  const isUsable = usableUnder(settings);
  const trained = { count: 0, sample: new Sample<LabelledDocument>(FITTING_BUDGET) };
  const heldOut = { count: 0, sample: new Sample<LabelledDocument>(MEASURING_BUDGET) };
  for await (const batch of corpus()) {
    for (const document of batch.filter(isUsable)) {
      const part = settings.holdOut && isHeldOut(document.id) ? heldOut : trained;
      part.count++;
      part.sample.add(document);
    }
  }
  const labelled = trained.count + heldOut.count;
  if (labelled < MIN_LABELLED_DOCUMENTS) {
    const found = `${labelled} documents in language ${settings.language} have keywords`;
    throw new KeywordError('TOO_FEW_LABELS', `too few labels: ${found}, and training needs ${MIN_LABELLED_DOCUMENTS}`);
  }
  return {
    trained: trained.count,
    heldOut: heldOut.count,
    toFit: trained.sample.documents(),
    toMeasure: heldOut.sample.documents(),
  };
}

/**
 * Mines the graphlets of a corpus's labelled documents and trains both learned methods. Returns a model file's bytes,
 * which depend on the documents and the options, but not on their order or on how the work was divided.
 */
export async function trainModel(
  corpus: Corpus,
  options?: TrainingOptions,
  hooks: TrainingHooks = {},
): Promise<Uint8Array> {
  const settings = resolveTrainingOptions(options);
  const { runJob = runHere(corpus), shards = 1, onProgress } = hooks;
  const { trained, heldOut, toFit, toMeasure } = await survey(corpus, settings);
  const statistics = await countCorpus(trained, settings, shards, (job) => {
    onProgress?.(`counting ${job.table}`);
    return runJob(job);
  });
  const { tables, thresholds } = statistics;
  const spellings = await findSpellings(corpus, settings, tables);
  const scorers = await fitRanker(toFit, statistics, settings, (share) => {
    onProgress?.('fitting the ranker', share);
    return setImmediate();
  });

  const content: ModelContent = {
    statistics,
    scorers,
    spellings,
    manifest: {
      codeVersion: manifest.version,
      options: settings,
      holdOutRule: settings.holdOut ? HOLD_OUT_RULE : null,
      counts: {
        trained,
        heldOut,
        words: tables.words.size,
        phrases: tables.phrases.size,
        graphlets: tables.graphlets.size,
      },
      minSupport: thresholds.graphlets,
      figures: null,
    },
  };
  if (toMeasure.length > 0) content.manifest.figures = measureRanker({ id: 'unfinished', ...content }, toMeasure);
  return encodeModel(content);
}
