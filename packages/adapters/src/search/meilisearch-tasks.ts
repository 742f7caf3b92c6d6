import { setTimeout as sleep } from 'node:timers/promises';
import { KeywordError } from '@keytruss/core';
import type { Call, HttpClient } from './http-client.ts';

export interface TaskError {
  code: string;
  type: string;
  message: string;
}

interface Task {
  uid: number;
  status: 'enqueued' | 'processing' | 'succeeded' | 'failed' | 'canceled';
  error: TaskError | null;
}

async function finished(client: HttpClient, uid: number): Promise<Task> {
  for (let pauseMs = 5; ; pauseMs = Math.min(pauseMs * 1.3, 250)) {
    await sleep(pauseMs);
    const { body: task } = await client.ask<Task>({ method: 'GET', path: `/tasks/${uid}` });
    if (task.status !== 'enqueued' && task.status !== 'processing') return task;
  }
}

/** Makes a change and waits for its task. Returns the error if the request was at fault, now or in the task. */
export async function runTask(client: HttpClient, call: Call): Promise<TaskError | undefined> {
  const reply = await client.change<TaskError & { taskUid: number }>({ ...call, tolerate: [400, 413] });
  if (!reply) return undefined;
  if (reply.status >= 400) return reply.body ?? { code: `${reply.status}`, type: '', message: 'refused by a proxy' };
  const { status, error } = await finished(client, reply.body.taskUid);
  if (status === 'succeeded') return undefined;
  if (error?.type === 'invalid_request') return error;
  throw new KeywordError('UNAVAILABLE', `Meilisearch task ${reply.body.taskUid} ${status}: ${error?.message ?? ''}`);
}

/** For a change that has to succeed, unless it fails with the `harmless` code. */
export async function requireTask(client: HttpClient, call: Call, harmless?: string): Promise<void> {
  const error = await runTask(client, call);
  if (error && error.code !== harmless) {
    throw new KeywordError('CONFLICT', `Meilisearch refused ${call.method} ${call.path}: ${error.message}`);
  }
}

/** Waits for the tasks queued so far, such as those of a process that was killed, so that reads see them. */
export async function drainTasks(client: HttpClient, index: string): Promise<void> {
  const { body } = await client.ask<{ results: Task[] }>({
    method: 'GET',
    path: `/tasks?indexUids=${index}&statuses=enqueued,processing&limit=1`,
  });
  for (const { uid } of body.results) await finished(client, uid);
}
