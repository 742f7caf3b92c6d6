import { createRescoringStore, createRetrainingLog, openCountJobs, pruneModels } from '@keytruss/adapters/postgres';
import type { MinerQueues } from '@keytruss/adapters/queue';
import type { ServiceContext } from '@keytruss/adapters/service';
import { repeat } from '@keytruss/pipeline/stream';
import type { Piscina } from 'piscina';
import type { MinerSettings } from './options.ts';
import type { MinerTask } from './worker.ts';

const OFFER_INTERVAL_MS = 100;

/** Leads the waiting run to its end, if there is one and no miner is leading another. */
export async function leadRun(
  context: ServiceContext,
  settings: MinerSettings,
  queues: MinerQueues,
  threads: Piscina<MinerTask, void>,
): Promise<void> {
  const { config, log, metrics } = context;
  const database = await context.database();
  const runs = createRetrainingLog(database);
  const runId = await runs.claim(config.leaseSeconds);
  if (runId === undefined) return;
  log.info({ run: runId }, 'retraining');

  const over = new AbortController();
  const signal = AbortSignal.any([context.signal, over.signal]);
  const warn = (err: unknown): void => log.warn({ err, run: runId }, 'waiting');
  const renew = async (): Promise<void> => {
    if (!(await runs.renew(runId, config.leaseSeconds))) over.abort();
  };
  const upkeep = Promise.allSettled([
    repeat(renew, (config.leaseSeconds * 1000) / 4, signal, warn),
    // Over and over, for the jobs that are new, that failed, or that Redis forgot.
    repeat(async () => queues.offer(await openCountJobs(database, runId)), OFFER_INTERVAL_MS, signal, warn),
  ]);
  try {
    // An interrupted run has left its snapshot behind.
    await runs.tidy();
    await threads.run({ config, runId, shards: await queues.miners(), settings }, { signal });
  } catch (error) {
    await runs.interrupt(runId, signal.aborted ? 'its miner was stopped' : (error as Error).message);
  } finally {
    over.abort();
    await upkeep;
  }

  const { id, state, reason, report } = await runs.follow(runId);
  const outcome = id === runId ? { state, reason, model: report?.modelId } : { state: 'interrupted' };
  log[state === 'failed' ? 'error' : 'info']({ run: runId, ...outcome }, 'retraining ended');
  metrics.count('graphlet-miner', outcome.state, 1);
  await runs.tidy();
  if (settings.autoRescore) await createRescoringStore(database).beginIfOutdated();
  await pruneModels(database, settings.keepModels, [settings.ownModelId]);
}
