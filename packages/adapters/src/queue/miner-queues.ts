import { KeywordError } from '@keytruss/core';
import { defaultRepeatStrategy } from 'bullmq';
import type { RedisLink } from './redis-link.ts';

export interface Schedule {
  cron: string;
  timeZone: string;
}

export interface MinerQueues {
  /** Queues count jobs, by their ids in Postgres. One that is there already is not added again. */
  offer(jobIds: readonly string[]): Promise<void>;
  /** Handles count jobs one at a time, since each may fill its memory. */
  count(signal: AbortSignal, handle: (jobId: string) => Promise<void>): Promise<void>;
  /** How many miners take count jobs; 1 on a Redis that does not list its clients. */
  miners(): Promise<number>;
  /**
   * Makes a task to repeat. The first time, it puts this schedule, or none, in place of any other. After that it only
   * restores one that Redis forgot, so that miners whose settings differ do not fight.
   */
  scheduleKeeper(schedule: Schedule | undefined): () => Promise<void>;
  /** One of the miners is called each time that the schedule comes due. */
  whenDue(signal: AbortSignal, handle: () => Promise<void>): Promise<void>;
}

const SCHEDULER = 'nightly';

export function checkSchedule({ cron, timeZone }: Schedule): void {
  try {
    new Intl.DateTimeFormat('en', { timeZone }).format();
    if (cron.trim().split(/\s+/).length < 5 && !cron.startsWith('@')) throw new Error('it needs five fields');
    if (!defaultRepeatStrategy(Date.now(), { pattern: cron, tz: timeZone })) throw new Error('it never comes due');
  } catch (cause) {
    const message = `cannot retrain at "${cron}" in ${timeZone}: ${(cause as Error).message}`;
    throw new KeywordError('INVALID_OPTION', message, { cause });
  }
}

export function createMinerQueues(redis: RedisLink): MinerQueues {
  const toCount = redis.queue<null>('count');
  const toRetrain = redis.queue<null>('retrain');
  return {
    async offer(jobIds) {
      if (jobIds.length > 0)
        await toCount.addBulk(jobIds.map((jobId) => ({ name: 'count', data: null, opts: { jobId } })));
    },
    count: (signal, handle) => redis.work(toCount.name, { concurrency: 1, signal }, ({ id }) => handle(String(id))),
    miners: async () => Math.max(1, await toCount.getWorkersCount().catch(() => 1)),

    scheduleKeeper(schedule) {
      let isFirst = true;
      return async () => {
        const current = await toRetrain.getJobScheduler(SCHEDULER);
        // One that is right is left alone: setting it again would drop a run that came due while no miner was up.
        const differs = current?.pattern !== schedule?.cron || current?.tz !== schedule?.timeZone;
        if (differs && (isFirst || !current)) {
          if (schedule)
            await toRetrain.upsertJobScheduler(SCHEDULER, { pattern: schedule.cron, tz: schedule.timeZone });
          else await toRetrain.removeJobScheduler(SCHEDULER);
        }
        isFirst = false;
      };
    },
    whenDue: (signal, handle) => redis.work(toRetrain.name, { concurrency: 1, signal }, handle),
  };
}
