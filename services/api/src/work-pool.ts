import { packageFile } from '@keytruss/pipeline';
import { Piscina } from 'piscina';
import { WORK_TIMEOUT_MS } from './limits.ts';
import { type Answer, Refusal } from './refusal.ts';
import type { ServedModel } from './served-model.ts';
import type { Operation, Task, WorkerSettings } from './worker.ts';

export interface WorkPool {
  run(operation: Operation, query: string, body: Buffer[]): Promise<Answer>;
  close(): Promise<void>;
}

interface Waiting {
  operation: Operation;
  query: string;
  body: Buffer[];
  length: number;
  resolve: (answer: Answer) => void;
  reject: (error: unknown) => void;
}

/**
 * Requests share a task up to this size, some 50 ms of work. Less would idle the threads in an overload, when the main
 * thread is long busy refusing; more would keep a small request waiting for its company.
 */
const TASK_BYTES = 512 * 1024;
/** A request that needs more ends its thread, not the process. */
const THREAD_HEAP_MB = 1024;

function pack(requests: readonly Waiting[], model: ServedModel): Task {
  const bodies = new Uint8Array(requests.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const { body } of requests) for (const chunk of body.splice(0)) offset += chunk.copy(bodies, offset);
  return {
    operation: requests[0].operation,
    queries: requests.map(({ query }) => query),
    lengths: requests.map(({ length }) => length),
    bodies,
    modelId: model.id,
    modelBytes: model.bytes,
  };
}

/**
 * Answers requests on threads, from their raw bytes to their JSON. A trip to a thread costs about as much as an
 * abstract does, so the extractions that arrive while the threads are busy travel together.
 */
export function startWorkPool(settings: WorkerSettings, threads: number, model: () => ServedModel): WorkPool {
  const pool = new Piscina<Task, Answer[]>({
    filename: packageFile('dist/api-worker.js'),
    workerData: settings,
    minThreads: threads,
    maxThreads: threads,
    recordTiming: false,
    resourceLimits: { maxOldGenerationSizeMb: THREAD_HEAP_MB },
  });
  // A thread that dies between tasks is replaced, and one that cannot start fails its task.
  pool.on('error', () => {});
  const queue: Waiting[] = [];
  let idle = threads;
  let isScheduled = false;

  function nextRequests(): Waiting[] {
    const share = Math.ceil(queue.length / idle);
    let count = 1;
    for (let bytes = queue[0].length; count < share && queue[0].operation === 'extract'; count++) {
      bytes += queue[count].length;
      if (queue[count].operation !== 'extract' || bytes > TASK_BYTES) break;
    }
    return queue.splice(0, count);
  }

  async function send(requests: Waiting[]): Promise<void> {
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(), WORK_TIMEOUT_MS);
    idle--;
    try {
      const task = pack(requests, model());
      const answers = await pool.run(task, { transferList: [task.bodies.buffer], signal: late.signal });
      for (const [place, { resolve }] of requests.entries()) resolve(answers[place]);
    } catch (error) {
      const tooLong = new Refusal('UNAVAILABLE', `the work took over ${WORK_TIMEOUT_MS / 1000} s; send less at once`);
      for (const { reject } of requests) reject(late.signal.aborted ? tooLong : error);
    }
    clearTimeout(timer);
    idle++;
    dispatch();
  }

  function dispatch(): void {
    isScheduled = false;
    while (idle > 0 && queue.length > 0) void send(nextRequests());
  }

  return {
    run: (operation, query, body) =>
      new Promise((resolve, reject) => {
        const length = body.reduce((sum, chunk) => sum + chunk.length, 0);
        queue.push({ operation, query, body, length, resolve, reject });
        // After the other sockets that are ready in this turn of the event loop.
        if (!isScheduled && idle > 0) setImmediate(dispatch);
        isScheduled ||= idle > 0;
      }),
    close: () => pool.destroy(),
  };
}
