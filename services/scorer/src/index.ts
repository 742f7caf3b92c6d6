import {
  countDeadLetters,
  createBatchStore,
  createModelSource,
  createRescoringStore,
} from '@keytruss/adapters/postgres';
import { createBatchQueues } from '@keytruss/adapters/queue';
import { openDeadLetterSink, ownDatabase, type Service } from '@keytruss/adapters/service';
import { createScoreStage, createTrialStage, startStepProcesses } from '@keytruss/pipeline/stream';
import { watch } from './watch.ts';

/** Ranks, and writes the keywords topic. Model and options come with each job. */
export function scorer(threads: number): Service {
  return async (context) => {
    const { config, metrics, signal } = context;
    const [database, kafka, redis] = await Promise.all([ownDatabase(context), context.kafka(), context.redis()]);
    metrics.gauge('dead_letters', 'Dead letters not yet replayed or dropped', () => countDeadLetters(database));
    const deadLetters = await openDeadLetterSink(context);
    const steps = startStepProcesses(createModelSource(database), threads, config.documentTimeoutSeconds);
    const publish = kafka.writer(config.keywordsTopic);
    const batches = createBatchStore(database);
    const stage = createScoreStage(batches, steps.run, publish, deadLetters);
    const rescoring = createRescoringStore(database);
    const trial = createTrialStage(batches, steps.run, rescoring);
    await Promise.all([
      watch(context),
      // More jobs than threads, so that a thread need not wait for Postgres or Kafka.
      createBatchQueues(redis).score({ concurrency: threads + 2, signal }, async (job) => {
        if (await rescoring.isTrial(job.batchId)) return trial(job);
        const { published, latencySeconds } = await metrics.timed('scorer', () => stage(job));
        metrics.count('scorer', 'published', published);
        if (latencySeconds !== undefined) metrics.latency(latencySeconds);
      }),
    ]).finally(() => steps.close());
  };
}
