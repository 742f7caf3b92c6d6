import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import type { Server } from '../infra/servers/server-kind.ts';
import type { TestPipeline } from '../infra/testing/test-pipeline.ts';

const TICKS_PER_SECOND = 100;

/** User and system time of a process and of its children, ended or not: Postgres has one a connection. */
export function cpuSeconds(pid: number): number {
  const ticks = readdirSync('/proc').flatMap((name) => {
    try {
      const fields = readFileSync(`/proc/${name}/stat`, 'utf8').split(') ')[1].split(' ').map(Number);
      return Number(name) === pid || fields[1] === pid ? fields.slice(11, 15) : [];
    } catch {
      // Not a process, or one that has just ended.
      return [];
    }
  });
  return ticks.reduce((sum, part) => sum + part, 0) / TICKS_PER_SECOND;
}

export function peakMegabytes(pid: number): number {
  return Math.round(Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024);
}

function topicBytes(servers: Server[], topic: string): number {
  const [folder] = servers.flatMap(({ name, host }) => (name === 'kafka' && 'directory' in host ? host.directory : []));
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.includes(topic) && path.endsWith('.log'))
    .reduce((sum, path) => sum + statSync(join(folder, path)).size, 0);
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
