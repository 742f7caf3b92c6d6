import { createCountJobStore, createRetrainingLog, createRunStore, type Database } from '@keytruss/adapters/postgres';
import { type PipelineConfig, withConnections } from '@keytruss/adapters/service';
import { KeywordError } from '@keytruss/core';
import { countShard } from '@keytruss/core/learning';
import { loadModel } from '@keytruss/pipeline';
import { retrain } from '@keytruss/pipeline/learning';
import manifest from '../../../package.json' with { type: 'json' };
import { type MinerSettings, readReference } from './options.ts';

// All that computes runs here, on a thread with connections of its own, while the main thread renews locks and leases.

type Lead = { runId: number; shards: number; settings: MinerSettings };
export type MinerTask = { config: PipelineConfig } & (Lead | { jobId: string });

async function lead(database: Database, { runId, shards, settings }: Lead): Promise<void> {
  const log = createRetrainingLog(database);
  const jobs = createCountJobStore(database, manifest.version);
  let lastStep: string | undefined;
  function onProgress(step: string): void {
    // Only for people to watch, so a failure is no reason to stop.
    if (step !== lastStep) log.noteStep(runId, step).catch(() => {});
    lastStep = step;
  }

  try {
    const { training, promotion, minHeldOut, reference, model } = settings;
    const gate = { minHeldOut, reference: reference === undefined ? undefined : await readReference(reference) };
    const policy = { training, gate, promotion, codeVersion: manifest.version };
    await retrain(createRunStore(database, runId), policy, await loadModel(model), {
      runJob: (job) => jobs.submit(runId, job),
      shards,
      onProgress,
    });
  } catch (error) {
    if (!(error instanceof KeywordError) || error.retryable) throw error;
    await log.fail(runId, error.message);
  }
}

export default function runTask(task: MinerTask): Promise<void> {
  return withConnections(task.config, async (connections) => {
    const database = await connections.database();
    if ('runId' in task) await lead(database, task);
    else await createCountJobStore(database, manifest.version).perform(task.jobId, countShard);
  });
}
