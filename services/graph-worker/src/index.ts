import { readFile } from 'node:fs/promises';
import { createBatchStore, createModelSource, describeActiveModel } from '@keytruss/adapters/postgres';
import { createBatchQueues } from '@keytruss/adapters/queue';
import type { Service } from '@keytruss/adapters/service';
import { type ExtractionOptions, needsModel, resolveOptions } from '@keytruss/core';
import { BUNDLED_MODEL, loadModel } from '@keytruss/pipeline';
import { createAnalyseStage, type Extraction, startStepProcesses } from '@keytruss/pipeline/stream';
import { sweep } from './sweep.ts';

/** Builds and decomposes graphs. Its options, and the active model or else its own, decide the pipeline's keywords. */
export function graphWorker(options: ExtractionOptions & { model?: string }, threads: number): Service {
  return async (context) => {
    const { config, metrics, signal } = context;
    const { model: path = BUNDLED_MODEL, ...chosen } = options;
    const settings = resolveOptions(chosen);
    const ownModel = needsModel(settings.method) && { id: (await loadModel(path)).id, bytes: await readFile(path) };

    const [database, redis] = await Promise.all([context.database(), context.redis()]);
    const batches = createBatchStore(database);
    const models = createModelSource(database);
    const queues = createBatchQueues(redis);
    metrics.gauge('backlog_documents', 'Documents stored and not yet published', async () => {
      return (await batches.backlog()).documents;
    });
    metrics.gauge('backlog_age_seconds', 'Age of the oldest unpublished live batch', async () => {
      return (await batches.backlog({ liveOnly: true })).oldestSeconds;
    });
    metrics.gauge('queue_depth', 'Batches queued in Redis', async () => (await queues.scheduled()).size);
    metrics.gauge('model_age_seconds', 'Age of the active model', async () => {
      return (await describeActiveModel(database))?.ageSeconds;
    });

    const current = async (): Promise<Extraction> => ({
      modelId: ownModel ? await models.activeId(ownModel) : null,
      settings,
    });
    const steps = startStepProcesses(models, threads, config.documentTimeoutSeconds);
    const stage = createAnalyseStage(batches, current, steps.run);
    await Promise.all([
      sweep(batches, queues, context),
      // One more job than threads, so that a thread need not wait for Postgres.
      queues.analyse({ concurrency: threads + 1, signal }, async (batchId) => {
        const job = await metrics.timed('graph-worker', () => stage(batchId));
        metrics.count('graph-worker', 'analysed', job?.analyses.length ?? 0);
        return job;
      }),
    ]).finally(() => steps.close());
  };
}
