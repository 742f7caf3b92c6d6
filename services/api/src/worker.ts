import { decodeModel, type ExtractionOptions } from '@keytruss/core';
import type { ReadOptions } from '@keytruss/formats';
import { workerData } from 'piscina';
import { createOperations, type Operations } from './operations.ts';
import { type Answer, answerOf } from './refusal.ts';

export type Operation = keyof Operations;

export interface WorkerSettings {
  /** What a request's own options are laid over. */
  defaults: ExtractionOptions;
  reading: ReadOptions;
}

/** Requests for one operation, with their bodies end to end. */
export interface Task {
  operation: Operation;
  queries: string[];
  lengths: number[];
  bodies: Uint8Array<ArrayBuffer>;
  modelId: string;
  modelBytes: Uint8Array;
}

let latest: { modelId: string; operations: Operations } | undefined;

export default async function work(task: Task): Promise<Answer[]> {
  const { modelId, modelBytes } = task;
  if (latest?.modelId !== modelId) {
    const { defaults, reading }: WorkerSettings = workerData;
    latest = { modelId, operations: createOperations(defaults, reading, decodeModel(modelBytes.slice())) };
  }
  const operation = latest.operations[task.operation];
  const answers: Answer[] = [];
  let offset = 0;
  for (const [place, length] of task.lengths.entries()) {
    const body = Buffer.from(task.bodies.buffer, offset, length);
    offset += length;
    try {
      answers.push([200, JSON.stringify(await operation(body, new URLSearchParams(task.queries[place])))]);
    } catch (error) {
      answers.push(answerOf(error));
    }
  }
  return answers;
}
