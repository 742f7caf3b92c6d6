import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import type { Server } from '../infra/servers/server-kind.ts';
import type { TestPipeline } from '../infra/testing/test-pipeline.ts';

function topicBytes(servers: Server[], topic: string): number {
  const [folder] = servers.flatMap(({ name, host }) => (name === 'kafka' && 'directory' in host ? host.directory : []));
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.includes(topic) && path.endsWith('.log'))
    .reduce((total, path) => total + statSync(join(folder, path)).size, 0);
}

/** Call it before a run, and what it returns after: the bytes that each server stored or moved, per document. */
export async function bytesPerDocument(
  pipeline: TestPipeline,
  servers: Server[],
  count: number,
): Promise<() => Promise<[string, number][]>> {
  const [{ position }] = await pipeline.sql<{ position: string }>('select pg_current_wal_lsn() as position');
  return async () => {
    const [postgres] = await pipeline.sql(
      `select pg_total_relation_size('keytruss.documents') as "Postgres, documents",
        pg_total_relation_size('keytruss.published') as "Postgres, published",
        pg_current_wal_lsn() - $1::pg_lsn as "Postgres, write-ahead log"`,
      [position],
    );
    const redis = new Redis(pipeline.env.KEYTRUSS_REDIS_URL);
    const totals = {
      'documents topic': topicBytes(servers, pipeline.config.documentsTopic),
      ...postgres,
      'Redis, received': /total_net_input_bytes:(\d+)/.exec(await redis.info('stats'))?.[1],
      'keywords topic': topicBytes(servers, pipeline.config.keywordsTopic),
    };
    redis.disconnect();
    return Object.entries(totals).map(([name, bytes]) => [name, Number(bytes) / count]);
  };
}
