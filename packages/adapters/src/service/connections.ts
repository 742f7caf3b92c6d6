import { persist } from '@keytruss/pipeline/stream';
import { type Logger, pino } from 'pino';
import { type PipelineConfig, required, variableOf } from '../config.ts';
import { connectionFailure, rootCause } from '../failures.ts';
import type { KafkaLink } from '../kafka/kafka-link.ts';
import type { Database } from '../postgres/index.ts';
import type { RedisLink } from '../queue/index.ts';

/** Each server is connected to when first asked for, and the connection is shared. */
export interface Connections {
  /** Migrated. */
  database(): Promise<Database>;
  /** With its topics created. */
  kafka(): Promise<KafkaLink>;
  redis(): Promise<RedisLink>;
}

interface Opened {
  ping(): Promise<unknown>;
  close(): Promise<unknown>;
}

type Address = 'databaseUrl' | 'kafkaBrokers' | 'redisUrl';

export type Check = [name: string, check: () => Promise<unknown>];

export interface ConnectionSet extends Connections {
  /** A check of each server that has been asked for, by its variable. */
  checks(): Check[];
  close(): Promise<void>;
}

/** With `waitUntil`, a server that is away is waited for; without, that is an error. */
export function createConnections(config: PipelineConfig, log: Logger, waitUntil?: AbortSignal): ConnectionSet {
  const asked = new Map<Address, Opened | undefined>();

  function lazy<Link>(address: Address, open: () => Promise<Link>, view: (link: Link) => Opened): () => Promise<Link> {
    const attempt = (): Promise<Link> =>
      open().catch((error) => Promise.reject(connectionFailure(variableOf(address), error)));
    const connect = async (): Promise<Link> => {
      required(config, address);
      asked.set(address, undefined);
      const link = await (waitUntil ? persist(attempt, waitUntil, (err) => log.warn({ err }, 'waiting')) : attempt());
      asked.set(address, view(link));
      return link;
    };
    let opening: Promise<Link> | undefined;
    return () => (opening ??= connect());
  }

  return {
    database: lazy(
      'databaseUrl',
      async () => (await import('../postgres/index.ts')).openDatabase(config),
      ({ $client: pool }) => ({ ping: () => pool.query('select 1'), close: () => pool.end() }),
    ),
    kafka: lazy(
      'kafkaBrokers',
      async () => (await import('../kafka/kafka-link.ts')).openKafka(config, log),
      (link) => link,
    ),
    redis: lazy(
      'redisUrl',
      async () => (await import('../queue/index.ts')).openRedis(config, log),
      (link) => link,
    ),
    checks: () =>
      [...asked].map(([address, link]) => [
        variableOf(address),
        () => link?.ping() ?? Promise.reject(new Error('not connected yet')),
      ]),
    async close() {
      for (const link of [...asked.values()].reverse()) await link?.close();
    },
  };
}

/** For a command that runs once: lends it the connections, and closes them after. */
export async function withConnections<Value>(
  config: PipelineConfig,
  use: (connections: Connections) => Promise<Value>,
): Promise<Value> {
  const connections = createConnections(config, pino({ enabled: false }));
  try {
    return await use(connections);
  } catch (error) {
    throw rootCause(error);
  } finally {
    await connections.close();
  }
}
