import { checkSchedule, type Schedule } from '@keytruss/adapters/queue';
import { isDeletion, type KeywordDocument, KeywordError } from '@keytruss/core';
import {
  isLabelled,
  resolveTrainingOptions,
  type TrainingOptions,
  type TrainingSettings,
} from '@keytruss/core/learning';
import { describePlace, readRecords } from '@keytruss/formats';
import { loadModel } from '@keytruss/pipeline';

export interface MinerOptions {
  /** A cron pattern, or `off`. */
  retrainCron: string;
  retrainTimezone: string;
  promotion: 'auto' | 'manual';
  minHeldOut: number;
  /** The path of the user's own labelled documents. */
  reference?: string;
  keepModels: number;
  autoRescore?: boolean;
  /** The path of the model that is active until one is promoted. */
  model?: string;
  /** Set when the pipeline has an indexer. */
  searchUrl?: string;
}

export interface MinerSettings extends MinerOptions {
  training: TrainingSettings;
  schedule: Schedule | undefined;
  ownModelId: string;
}

/** The labelled documents of the reference file. A gate must not pass on part of it, so a bad record is an error. */
export async function readReference(path: string): Promise<KeywordDocument[]> {
  const documents: KeywordDocument[] = [];
  for await (const { entries, rejections } of readRecords([path], {})) {
    for (const rejection of rejections) {
      throw new KeywordError('INVALID_FILE', `reference file ${describePlace(rejection)}: ${rejection.reason}`);
    }
    for (const { record } of entries) if (!isDeletion(record) && isLabelled(record)) documents.push(record);
  }
  if (documents.length === 0)
    throw new KeywordError('INVALID_FILE', `no document of the reference file ${path} has keywords`);
  return documents;
}

/** Checks at the start what would otherwise fail in the night. */
export async function resolveMinerOptions(options: MinerOptions, training: TrainingOptions): Promise<MinerSettings> {
  const { retrainCron: cron, retrainTimezone: timeZone, reference, model } = options;
  const schedule = cron.toLowerCase() === 'off' ? undefined : { cron, timeZone };
  if (schedule) checkSchedule(schedule);
  if (reference !== undefined) await readReference(reference);
  return { ...options, training: resolveTrainingOptions(training), schedule, ownModelId: (await loadModel(model)).id };
}
