import { once } from 'node:events';
import { pause } from '@keytruss/pipeline';
import { type Job, Queue, Worker } from 'bullmq';
import { Redis, type RedisOptions } from 'ioredis';
import type { Logger } from 'pino';
import { type PipelineConfig, required } from '../config.ts';

export interface RedisLink {
  /** A queue whose jobs leave no trace. Its calls fail at once while Redis is away. */
  queue<Data>(name: string): Queue<Data>;
  /** Handles a queue's jobs until the signal, and then finishes those under way. A job that throws is dropped. */
  work<Data>(
    name: string,
    options: { concurrency: number; signal: AbortSignal },
    handle: (job: Job<Data>) => Promise<void>,
  ): Promise<void>;
  ping(): Promise<unknown>;
  close(): Promise<void>;
}

const FAILURE_PAUSE_MS = 1000;

export async function openRedis(config: PipelineConfig, log: Logger): Promise<RedisLink> {
  const url = required(config, 'redisUrl');
  // Every reconnection reports the same failure, several times over.
  let lastFailure: string | undefined;
  const report = (error: Error): void => {
    if (error.message !== lastFailure) log.warn({ err: error }, 'Redis failed');
    lastFailure = error.message;
  };
  const connect = (options: RedisOptions): Redis =>
    new Redis(url, { ...(config.redisCa && { tls: { ca: config.redisCa } }), ...options });

  const client = connect({ enableOfflineQueue: false, maxRetriesPerRequest: 0, commandTimeout: 5000 });
  try {
    await once(client, 'ready');
    await client.ping();
  } catch (error) {
    client.on('error', () => {}).disconnect();
    throw error;
  }
  client.on('error', report).on('ready', () => (lastFailure = undefined));

  const prefix = config.queuePrefix;
  const queues = new Map<string, Queue>();
  return {
    queue<Data>(name: string) {
      const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
      const streams = { events: { maxLen: 100 } };
      const queue =
        queues.get(name) ??
        new Queue(name, { connection: client, prefix, defaultJobOptions, streams }).on('error', report);
      queues.set(name, queue);
      return queue as Queue<Data>;
    },

    async work<Data>(
      name: string,
      { concurrency, signal }: { concurrency: number; signal: AbortSignal },
      handle: (job: Job<Data>) => Promise<void>,
    ) {
      if (signal.aborted) return;
      const connection = connect({ maxRetriesPerRequest: null }).on('error', report);
      const lockDuration = config.leaseSeconds * 1000;
      const worker = new Worker<Data>(
        name,
        async (job) => {
          try {
            await handle(job);
          } catch (error) {
            log.warn({ err: error, queue: name, job: job.id }, 'a job failed');
            // Most likely an outage, which the next job would meet too.
            await pause(FAILURE_PAUSE_MS, signal);
            throw error;
          }
        },
        { connection, prefix, concurrency, lockDuration, stalledInterval: lockDuration / 3 },
      ).on('error', report);
      await once(signal, 'abort');
      // Without Redis, jobs cannot be marked as done, and waiting for that would never end.
      await worker.close(connection.status !== 'ready');
      connection.disconnect();
    },

    ping: () => client.ping(),

    async close() {
      await Promise.all([...queues.values()].map((queue) => queue.close()));
      client.disconnect();
    },
  };
}
