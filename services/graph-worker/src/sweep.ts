import type { BatchQueues } from '@keytruss/adapters/queue';
import type { ServiceContext } from '@keytruss/adapters/service';
import { type BatchStore, repeat } from '@keytruss/pipeline/stream';

const SWEEP_INTERVAL_MS = 1000;

/** Queues the batches that Postgres has and Redis has not. This is the one way in which any job is retried. */
export async function sweep(batches: BatchStore, queues: BatchQueues, context: ServiceContext): Promise<void> {
  const { log, metrics, signal } = context;
  async function sweepOnce(): Promise<void> {
    const pending = await batches.pending();
    if (pending.length === 0) return;
    const scheduled = await queues.scheduled();
    const forgotten = pending.filter(({ id }) => !scheduled.has(id));
    await queues.offer(forgotten);
    metrics.count('sweeper', 'batches-queued', forgotten.length);
  }
  await repeat(sweepOnce, SWEEP_INTERVAL_MS, signal, (err) => log.warn({ err }, 'a sweep failed'));
}
