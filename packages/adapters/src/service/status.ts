import type { Retraining } from '@keytruss/pipeline/learning';
import type { Backlog } from '@keytruss/pipeline/stream';
import type { PipelineConfig } from '../config.ts';
import {
  countDeadLetters,
  createBatchStore,
  createRetrainingLog,
  describeActiveModel,
  readActivation,
} from '../postgres/index.ts';
import type { Connections } from './connections.ts';
import { type ConsumerName, subscriptionOf } from './groups.ts';

export interface Status {
  /** Every message that had been sent is accounted for. */
  idle: boolean;
  /** Records that each consumer has yet to commit. */
  lag: Partial<Record<ConsumerName, number>>;
  backlog: Backlog;
  deadLetters: number;
  activeModel: { id: string; ageSeconds: number } | null;
  /** A rollback holds. */
  pinned: boolean;
  lastRetraining: Retraining | null;
}

export async function readStatus(
  connections: Connections,
  config: PipelineConfig,
  withIndexer = false,
): Promise<Status> {
  const [database, kafka] = await Promise.all([connections.database(), connections.kafka()]);
  const lagOf = (consumer: ConsumerName): Promise<number> => {
    const { group, topic } = subscriptionOf(config, consumer);
    return kafka.lag(group, topic);
  };
  const batches = createBatchStore(database);
  // In the order of travel, so that work that moves on meanwhile is not missed. The last two can make new batches.
  const ingest = await lagOf('ingest');
  const earlier = await batches.backlog();
  const lag = { ingest, watcher: await lagOf('watcher'), ...(withIndexer && { indexer: await lagOf('indexer') }) };
  const backlog = await batches.backlog();
  return {
    idle: [earlier.batches, backlog.batches, ...Object.values(lag)].every((waiting) => waiting === 0),
    lag,
    backlog,
    deadLetters: await countDeadLetters(database),
    activeModel: (await describeActiveModel(database)) ?? null,
    pinned: (await readActivation(database)).pinned,
    lastRetraining: (await createRetrainingLog(database).latest('startedAt')) ?? null,
  };
}
