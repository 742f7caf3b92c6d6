import { availableParallelism } from 'node:os';
import { type Extractor, isDeletion, KeywordError } from '@keytruss/core';
import type { InputFile, ParsedChunk } from '@keytruss/formats';
import type { Piscina } from 'piscina';
import { packageFile } from '../package-file.ts';
import { type Extracted, type Job, runTask, type Task } from './run-task.ts';
import type { Shape, Shaped } from './shapes.ts';

/** This much input is done on the calling thread in about the time that workers take to start. */
const INLINE_BYTES = 2 * 1024 * 1024;
/** Such a file takes less time to do than to send to a worker. */
const TINY_FILE_BYTES = 4096;
const TASKS_AHEAD_PER_THREAD = 8;

export interface TaskPool<Value> {
  /** How many tasks to keep under way, so that no thread waits. */
  ahead: number;
  run(task: Task): Promise<ParsedChunk<Extracted<Value>>>;
  close(): Promise<void>;
}

function sizeOf(task: Task): number {
  if (!Array.isArray(task)) return task.bytes.length;
  return task.reduce(
    (sum, { record }) => sum + (isDeletion(record) ? 0 : (record.text ?? record.title ?? '').length),
    0,
  );
}

async function startWorkers(job: Job, modelId: string, threads: number): Promise<Piscina> {
  const { Piscina, FixedQueue } = await import('piscina');
  return new Piscina({
    filename: packageFile('dist/extract-worker.js'),
    name: 'work',
    workerData: { job, modelId },
    minThreads: threads,
    maxThreads: threads,
    // With its next task already at hand, a worker never waits for the main thread.
    concurrentTasksPerWorker: 2,
    taskQueue: new FixedQueue(),
    recordTiming: false,
    // The caller's flags, such as --input-type, may be ones that a worker refuses.
    execArgv: [],
  });
}

/** Runs tasks on the calling thread while the input is small, and on `threads` workers once it proves large. */
export function createTaskPool<Name extends Shape>(
  job: Job<Name>,
  extractor: Extractor,
  threads: number = availableParallelism(),
  files: readonly InputFile[] = [],
): TaskPool<Shaped<Name>> {
  if (!Number.isInteger(threads) || threads < 1) {
    throw new KeywordError('INVALID_OPTION', `threads must be an integer of 1 or more; got ${threads}`);
  }
  const bytesOnDisk = files.reduce((sum, { size = 0 }) => sum + size, 0);
  let bytesSeen = 0;
  let workers: Promise<Piscina> | undefined;
  return {
    ahead: threads === 1 ? 2 : threads * TASKS_AHEAD_PER_THREAD,
    async run(task) {
      if (!Array.isArray(task) && (task.file.size ?? Infinity) < TINY_FILE_BYTES) return runTask(task, job, extractor);
      if (threads > 1 && Math.max(bytesOnDisk, bytesSeen) > INLINE_BYTES)
        workers ??= startWorkers(job, extractor.modelId, threads);
      bytesSeen += sizeOf(task);
      if (!workers) return runTask(task, job, extractor);
      return (await workers).run(task, { transferList: Array.isArray(task) ? [] : [task.bytes.buffer] });
    },
    close: async () => (await workers)?.destroy(),
  };
}
