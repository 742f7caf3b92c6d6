import { createDocumentStore, createIndexWriteLog } from '@keytruss/adapters/postgres';
import { openSearchSink } from '@keytruss/adapters/search';
import { openDeadLetterSink, type Service, subscriptionOf } from '@keytruss/adapters/service';
import { KeywordError } from '@keytruss/core';
import type { SearchOptions, SearchSink } from '@keytruss/pipeline';
import { INDEX_STAGE, indexMessages, persist } from '@keytruss/pipeline/stream';
import { repairOverdueWrites } from './repair.ts';

const LINGER_MS = 500;
/** Short, since the consumer retries without end, and between two tries can give way to a stop or a rebalance. */
const SINK_RETRY_SECONDS = '2';

/** From the keywords topic, with the documents in Postgres, to a search index. */
export function indexer(searchUrl: string | undefined, options: SearchOptions): Service {
  if (!searchUrl) throw new KeywordError('INVALID_OPTION', 'KEYTRUSS_SEARCH_URL must be set');
  const openSink = (): Promise<SearchSink> =>
    openSearchSink(searchUrl, { ...options, searchRetrySeconds: SINK_RETRY_SECONDS });

  return async (context) => {
    const { config, log, metrics, signal } = context;
    let ping = (): Promise<unknown> => Promise.reject(new Error('not connected yet'));
    context.addCheck('KEYTRUSS_SEARCH_URL', () => ping());
    const [database, kafka, sink] = await Promise.all([
      context.database(),
      context.kafka(),
      persist(openSink, signal, (err) => log.warn({ err }, 'waiting')),
    ]);
    const deadLetters = await openDeadLetterSink(context);
    const ports = {
      documents: createDocumentStore(database),
      writes: createIndexWriteLog(database),
      sink,
      deadLetters,
    };
    ping = () => ports.sink.ping();
    const { topic, group } = subscriptionOf(config, 'indexer');
    metrics.gauge('indexer_lag', 'Records of the keywords topic not yet indexed', () => kafka.lag(group, topic));

    /** The index has been deleted, or our rights have changed: look at it afresh, creating it if need be. */
    async function reopen(err: unknown): Promise<void> {
      log.error({ err }, 'the index is opened again; if it was deleted, run keytruss rescore to fill it');
      const stale = ports.sink;
      ports.sink = await openSink();
      await stale.close();
    }

    await Promise.all([
      repairOverdueWrites(ports, context),
      kafka.consume({
        topic,
        group,
        lingerMs: LINGER_MS,
        signal,
        async handle(messages) {
          try {
            const counts = await metrics.timed(INDEX_STAGE, () => indexMessages(messages, ports));
            for (const [outcome, count] of Object.entries({ read: messages.length, ...counts })) {
              metrics.count(INDEX_STAGE, outcome, count);
            }
          } catch (error) {
            if (error instanceof KeywordError && !error.retryable) await reopen(error);
            throw error;
          }
        },
      }),
    ]).finally(() => ports.sink.close());
  };
}
