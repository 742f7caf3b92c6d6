import type { Retraining } from '@keytruss/pipeline/learning';
import { and, desc, eq, gte, isNotNull, ne, notExists, notInArray, type SQL, sql } from 'drizzle-orm';
import type { Database } from './database.ts';
import { countJobs, retrainings, snapshots } from './schema.ts';

const MAX_ATTEMPTS = 3;

/** The runs of the miner. Postgres alone decides which one may work, so nothing that befalls Redis lets two. */
export interface RetrainingLog {
  /** Asks for a run, and gives its id. Requests share a run until it starts. */
  request(): Promise<number>;
  /** Starts the waiting run, unless one is running. A run whose lease has passed is interrupted first. */
  claim(leaseSeconds: number): Promise<number | undefined>;
  /** False once the run is over, or has been given up for dead. */
  renew(id: number, leaseSeconds: number): Promise<boolean>;
  /** Whether some miner holds a lease. */
  isLed(): Promise<boolean>;
  noteStep(id: number, step: string): Promise<void>;
  /** Ends a run, if it is still running, and asks for another attempt unless it was the last. */
  interrupt(id: number, reason: string): Promise<void>;
  /** Ends a run that another attempt would not help. */
  fail(id: number, reason: string): Promise<void>;
  /** The run with this id or, if that was interrupted, the one that took its place. */
  follow(id: number): Promise<Retraining>;
  /** The latest run that has started, or only that has finished. */
  latest(milestone: 'startedAt' | 'finishedAt'): Promise<Retraining | undefined>;
  /** Removes the snapshots and jobs of the runs that are over. */
  tidy(): Promise<void>;
}

const { id, state, step, startedAt, finishedAt, reason, report } = retrainings;
const columns = { id, state, step, startedAt, finishedAt, reason, report };

/** Matches a run for as long as it may write. */
export function isRunning(runId: number): SQL {
  return sql`${id} = ${runId} and ${state} = 'running'`;
}

export function createRetrainingLog(database: Database): RetrainingLog {
  const running = database.select({ id }).from(retrainings).where(eq(state, 'running'));
  const leaseOf = (seconds: number): SQL => sql`now() + make_interval(secs => ${seconds})`;

  async function interruptWhere(condition: SQL, why: string): Promise<void> {
    await database.execute(sql`
      with ended as (
        update ${retrainings} set finished_at = now(), step = null, reason = ${why},
          state = case when attempt < ${MAX_ATTEMPTS} then 'interrupted' else 'failed' end
        where ${condition} returning state, attempt
      )
      insert into ${retrainings} (attempt) select attempt + 1 from ended where state = 'interrupted'
      on conflict do nothing`);
  }

  return {
    async request() {
      const [waiting] = await database
        .insert(retrainings)
        .values({})
        .onConflictDoUpdate({ target: state, targetWhere: sql`${finishedAt} is null`, set: { attempt: 1 } })
        .returning({ id });
      return waiting.id;
    },

    async claim(leaseSeconds) {
      await interruptWhere(sql`state = 'running' and lease_until < now()`, 'its miner stopped answering');
      const [claimed] = await database
        .update(retrainings)
        .set({ state: 'running', step: 'taking a snapshot', startedAt: sql`now()`, leaseUntil: leaseOf(leaseSeconds) })
        .where(and(eq(state, 'waiting'), notExists(running)))
        .returning({ id });
      return claimed?.id;
    },

    async renew(runId, leaseSeconds) {
      const { rowCount } = await database
        .update(retrainings)
        .set({ leaseUntil: leaseOf(leaseSeconds) })
        .where(isRunning(runId));
      return rowCount === 1;
    },

    isLed: async () => (await database.$count(retrainings, sql`state = 'running' and lease_until > now()`)) > 0,

    async noteStep(runId, name) {
      await database.update(retrainings).set({ step: name }).where(isRunning(runId));
    },

    interrupt: (runId, why) => interruptWhere(isRunning(runId), why),

    async fail(runId, why) {
      await database
        .update(retrainings)
        .set({ state: 'failed', reason: why, step: null, finishedAt: sql`now()` })
        .where(isRunning(runId));
    },

    async follow(runId) {
      const [run] = await database
        .select(columns)
        .from(retrainings)
        .where(and(gte(id, runId), ne(state, 'interrupted')))
        .orderBy(id)
        .limit(1);
      return run;
    },

    async latest(milestone) {
      const [run] = await database
        .select(columns)
        .from(retrainings)
        .where(isNotNull(columns[milestone]))
        .orderBy(desc(id))
        .limit(1);
      return run;
    },

    async tidy() {
      await database.delete(countJobs).where(notInArray(countJobs.runId, running));
      await database.delete(snapshots).where(notInArray(snapshots.runId, running));
    },
  };
}
