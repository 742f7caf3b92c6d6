import { createDocumentStore, createSightingStore } from '@keytruss/adapters/postgres';
import { type ServiceContext, subscriptionOf } from '@keytruss/adapters/service';
import { createWatchStage } from '@keytruss/pipeline/stream';

const LINGER_MS = 500;

/** Reads back what the scorers wrote, and has an id published again if an old result landed last. */
export async function watch(context: ServiceContext): Promise<void> {
  const { config, log, metrics, signal } = context;
  const [database, kafka] = await Promise.all([context.database(), context.kafka()]);
  const stage = createWatchStage(createSightingStore(database), createDocumentStore(database));
  const { topic, group } = subscriptionOf(config, 'watcher');
  metrics.gauge('watcher_lag', 'Records of the keywords topic not yet read back', () => kafka.lag(group, topic));
  await kafka.consume({
    topic,
    group,
    lingerMs: LINGER_MS,
    signal,
    async handle(messages) {
      const { republished, foreign } = await metrics.timed('watcher', () => stage(messages));
      metrics.count('watcher', 'read', messages.length);
      metrics.count('watcher', 'republished', republished);
      if (republished > 0) log.info({ republished }, 'old results landed last, and are being replaced');
      if (foreign > 0) log.warn({ foreign, topic }, 'the topic holds records that no scorer wrote');
    },
  });
}
