import { createBatchStore, createDocumentStore } from '@keytruss/adapters/postgres';
import { createBatchQueues } from '@keytruss/adapters/queue';
import { openDeadLetterSink, ownDatabase, type Service, subscriptionOf } from '@keytruss/adapters/service';
import type { RecordOptions } from '@keytruss/formats';
import { pause } from '@keytruss/pipeline';
import { createIngestStage, INGEST_STAGE } from '@keytruss/pipeline/stream';

const LINGER_MS = 100;
const ROOM_POLL_MS = 200;
/** A batch of a few large documents counts as this many, since their analyses take megabytes in Redis. */
const LEAST_BATCH_WEIGHT = 200;

/** From the documents topic into Postgres. */
export function ingest(options: RecordOptions): Service {
  return async (context) => {
    const { config, log, metrics, signal } = context;
    const [database, kafka, redis] = await Promise.all([ownDatabase(context), context.kafka(), context.redis()]);
    const documents = createDocumentStore(database);
    const batches = createBatchStore(database);
    const queues = createBatchQueues(redis);
    const stage = createIngestStage(documents, await openDeadLetterSink(context), options);
    const { topic, group } = subscriptionOf(config, 'ingest');
    metrics.gauge('ingest_lag', 'Records of the documents topic not yet stored', () => kafka.lag(group, topic));

    // Back-pressure: what does not fit stays in Kafka. Heartbeats go on meanwhile, so we stay in the group.
    async function waitForRoom(interrupted: AbortSignal): Promise<void> {
      for (;;) {
        const backlog = await batches.backlog({ liveOnly: true });
        if (Math.max(backlog.documents, backlog.batches * LEAST_BATCH_WEIGHT) < config.maxBacklog) return;
        await pause(ROOM_POLL_MS, interrupted);
        interrupted.throwIfAborted();
      }
    }

    const held = new Map<number, number>();
    await kafka.consume({
      topic,
      group,
      lingerMs: LINGER_MS,
      signal,
      async claim(partition) {
        held.set(partition, await documents.claim(topic, partition));
      },
      async handle(messages, interrupted) {
        await waitForRoom(interrupted);
        const epochs = new Map(messages.map(({ partition }) => [partition, held.get(partition) ?? 0]));
        const stored = await metrics.timed(INGEST_STAGE, () => stage(messages, { topic, epochs }));
        metrics.count(INGEST_STAGE, 'read', messages.length);
        metrics.count(INGEST_STAGE, 'accepted', stored.accepted);
        await queues.offer(stored.batches).catch((err) => log.debug({ err }, 'left to the sweeper'));
      },
    });
  };
}
