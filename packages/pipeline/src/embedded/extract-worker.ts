import { workerData } from 'piscina';
import { createExtractor } from '../create-extractor.ts';
import { type Job, runTask, type Task } from './run-task.ts';

const { job, modelId }: { job: Job; modelId: string } = workerData;
const extractor = await createExtractor(job.extraction);

export function work(task: Task): Promise<unknown> {
  if (extractor.modelId !== modelId) throw new Error(`${job.extraction.model} was replaced during the run; run again`);
  return runTask(task, job, extractor);
}
