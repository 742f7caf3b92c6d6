import { type BatchTicket, SCORE_JOB_FORMAT, type ScoreJob } from '@keytruss/pipeline/stream';
import type { Queue } from 'bullmq';
import type { RedisLink } from './redis-link.ts';

type WorkOptions = Parameters<RedisLink['work']>[1];

export interface BatchQueues {
  /** Queues batches for the graph-workers. One that is there already is not added again. */
  offer(batches: readonly BatchTicket[]): Promise<void>;
  /** The ids of the batches that Redis knows of. */
  scheduled(): Promise<Set<string>>;
  analyse(options: WorkOptions, handle: (batchId: string) => Promise<ScoreJob | undefined>): Promise<void>;
  score(options: WorkOptions, handle: (job: ScoreJob) => Promise<void>): Promise<void>;
}

/** Jobs without a priority go before those that have one. */
const BACKGROUND_PRIORITY = 1;

const jobIds = (queue: Queue): Promise<string[]> => queue.getRanges(['waiting', 'prioritized', 'active'], 0, -1);

/** The two queues that a batch passes through. A job's id is its batch's. */
export function createBatchQueues(redis: RedisLink): BatchQueues {
  const toAnalyse = redis.queue<null>('analyse');
  const toScore = redis.queue<ScoreJob>('score');
  return {
    async offer(batches) {
      const jobs = batches.map(({ id, background }) => ({
        name: 'analyse',
        data: null,
        opts: { jobId: id, priority: background ? BACKGROUND_PRIORITY : undefined },
      }));
      if (jobs.length > 0) await toAnalyse.addBulk(jobs);
    },

    async scheduled() {
      // In the order of travel, so that a batch that moves on meanwhile is seen in one queue or the other.
      const early = await jobIds(toAnalyse);
      return new Set([...early, ...(await jobIds(toScore))]);
    },

    analyse: (options, handle) =>
      redis.work<null>(toAnalyse.name, options, async ({ id, opts }) => {
        const next = await handle(String(id));
        if (next) await toScore.add('score', next, { jobId: id, priority: opts.priority });
      }),

    score: (options, handle) =>
      redis.work<ScoreJob>(toScore.name, options, async ({ data }) => {
        if (data.format !== SCORE_JOB_FORMAT) throw new Error('the job is from a graph-worker of another version');
        await handle(data);
      }),
  };
}
