import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import type { Server } from '../infra/servers/server-kind.ts';
import type { TestPipeline } from '../infra/testing/test-pipeline.ts';

const TICKS_PER_SECOND = 100;

/** The files of a process in /proc, and then those of its children: Postgres and the workers have some. */
function familyFiles(pid: number, file: string): string[] {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
  return [pid, ...children].flatMap((member) => {
    try {
      return readFileSync(`/proc/${member}/${file}`, 'utf8');
    } catch {
      // It has just ended.
      return [];
    }
  });
}

const sum = (parts: number[]): number => parts.reduce((total, part) => total + part, 0);

/** User and system time of a process and of its children, ended or not. */
export function cpuSeconds(pid: number): number {
  const ticks = familyFiles(pid, 'stat').flatMap((stat) => stat.split(') ')[1].split(' ').slice(11, 15));
  return sum(ticks.map(Number)) / TICKS_PER_SECOND;
}

/** The resident memory of a process and then of each child, now (`VmRSS`) or at its peak (`VmHWM`). */
export function megabytes(pid: number, field: 'VmRSS' | 'VmHWM'): number[] {
  return familyFiles(pid, 'status').map(
    (status) => Number(RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1] ?? 0) / 1024,
  );
}

export function peakMegabytes(pid: number): number {
  return Math.round(sum(megabytes(pid, 'VmHWM')));
}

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
