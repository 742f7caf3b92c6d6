import { setTimeout as sleep } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';
import { KeywordError } from '@keytruss/core';
import type { Corpus, Counted, CountJob } from '@keytruss/core/learning';
import { and, eq, isNull, sql } from 'drizzle-orm';
import type { Database } from './database.ts';
import { countJobs } from './schema.ts';
import { openSnapshot } from './snapshots.ts';

const POLL_MS = 100;
const MAX_ATTEMPTS = 5;

export interface CountJobStore {
  /** Stores a job, and waits until some miner has counted it. */
  submit(runId: number, job: CountJob): Promise<Counted>;
  /** Counts a job, unless that has been done or it is another version's. A repeat stores the same result. */
  perform(id: string, count: (corpus: Corpus, job: CountJob) => Promise<Counted>): Promise<void>;
}

/** The ids of a run's jobs that have no result yet. */
export async function openCountJobs(database: Database, runId: number): Promise<string[]> {
  const rows = await database
    .select({ id: countJobs.id })
    .from(countJobs)
    .where(and(eq(countJobs.runId, runId), isNull(countJobs.result)));
  return rows.map(({ id }) => id);
}

export function createCountJobStore(database: Database, codeVersion: string): CountJobStore {
  return {
    async submit(runId, job) {
      const [{ id }] = await database
        .insert(countJobs)
        .values({ runId, codeVersion, task: serialize(job) })
        .returning({ id: countJobs.id });
      const { result, attempts } = countJobs;
      for (; ; await sleep(POLL_MS)) {
        const [row] = await database.select({ result, attempts }).from(countJobs).where(eq(countJobs.id, id));
        if (row?.result) return deserialize(row.result);
        if (row === undefined || row.attempts > MAX_ATTEMPTS) {
          throw new KeywordError('UNAVAILABLE', `counting ${job.table} keeps failing; see the miners' logs`);
        }
      }
    },

    async perform(id, count) {
      const isOpen = and(eq(countJobs.id, id), isNull(countJobs.result));
      const [taken] = await database
        .update(countJobs)
        .set({ attempts: sql`${countJobs.attempts} + 1` })
        .where(and(isOpen, eq(countJobs.codeVersion, codeVersion)))
        .returning({ runId: countJobs.runId, task: countJobs.task });
      if (taken === undefined) return;
      const { corpus } = await openSnapshot(database, taken.runId);
      const counted = await count(corpus, deserialize(taken.task));
      await database
        .update(countJobs)
        .set({ result: serialize(counted) })
        .where(isOpen);
    },
  };
}
