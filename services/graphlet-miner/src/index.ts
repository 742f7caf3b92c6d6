import { createRetrainingLog } from '@keytruss/adapters/postgres';
import { createMinerQueues } from '@keytruss/adapters/queue';
import { advanceRescoring, type Service } from '@keytruss/adapters/service';
import type { TrainingOptions } from '@keytruss/core/learning';
import { packageFile } from '@keytruss/pipeline';
import { persist, repeat } from '@keytruss/pipeline/stream';
import { Piscina } from 'piscina';
import { leadRun } from './lead-run.ts';
import { type MinerOptions, resolveMinerOptions } from './options.ts';
import type { MinerTask } from './worker.ts';

export type { MinerOptions };

const POLL_MS = 1000;

/** Retrains on the labelled documents in Postgres. One miner leads a run, and all of them count for it. */
export function graphletMiner(options: MinerOptions, training: TrainingOptions): Service {
  return async (context) => {
    const { config, log, metrics, signal } = context;
    const settings = await resolveMinerOptions(options, training);
    const withIndexer = settings.searchUrl !== undefined;
    // Kafka only tells a rescoring of the indexer's lag, but a missing variable should not wait for one to show.
    const [database, redis] = await Promise.all([context.database(), context.redis(), withIndexer && context.kafka()]);
    const runs = createRetrainingLog(database);
    const queues = createMinerQueues(redis);
    metrics.gauge('retraining_age_seconds', 'Time since a retraining last ended', async () => {
      const finishedAt = (await runs.latest('finishedAt'))?.finishedAt;
      return finishedAt ? (Date.now() - finishedAt.getTime()) / 1000 : undefined;
    });
    metrics.gauge('retraining_failed', '1 if the last retraining failed', async () => {
      return Number((await runs.latest('finishedAt'))?.state === 'failed');
    });

    // One thread to lead and one to count, so that a lone miner never waits for itself. Idle, they free their memory.
    const threads = new Piscina<MinerTask, void>({
      filename: packageFile('dist/miner-worker.js'),
      minThreads: 0,
      maxThreads: 2,
      idleTimeout: 10_000,
    });
    threads.on('error', () => {});
    const warn = (err: unknown): void => log.warn({ err }, 'waiting');

    await Promise.all([
      repeat(queues.scheduleKeeper(settings.schedule), POLL_MS, signal, warn),
      queues.whenDue(signal, async () => {
        await persist(() => runs.request(), signal, warn);
      }),
      queues.count(signal, async (jobId) => {
        await metrics.timed('graphlet-miner', () => threads.run({ config, jobId }, { signal }));
        metrics.count('graphlet-miner', 'jobs-counted', 1);
      }),
      repeat(() => leadRun(context, settings, queues, threads), POLL_MS, signal, warn),
      repeat(() => advanceRescoring(context, config, withIndexer), POLL_MS, signal, warn),
    ]).finally(() => threads.destroy());
  };
}
