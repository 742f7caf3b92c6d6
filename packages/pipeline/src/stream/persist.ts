import { setTimeout as sleep } from 'node:timers/promises';
import { KeywordError } from '@keytruss/core';

const FIRST_DELAY_MS = 200;
const LONGEST_DELAY_MS = 3000;

/** Waits, but no longer than until the signal. */
export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  await sleep(ms, undefined, { signal }).catch(() => {});
}

/** Tries until the task succeeds, for as long as an outage lasts. A final `KeywordError` or the signal ends it. */
export async function persist<Value>(
  task: () => Promise<Value>,
  signal: AbortSignal,
  onFailure: (error: unknown) => void,
): Promise<Value> {
  for (let delayMs = FIRST_DELAY_MS; ; delayMs = Math.min(2 * delayMs, LONGEST_DELAY_MS)) {
    signal.throwIfAborted();
    try {
      return await task();
    } catch (error) {
      if (signal.aborted || (error instanceof KeywordError && !error.retryable)) throw error;
      onFailure(error);
      await pause(delayMs, signal);
    }
  }
}

/** Runs a task again and again, through outages, until the signal. */
export async function repeat(
  task: () => Promise<unknown>,
  intervalMs: number,
  signal: AbortSignal,
  onFailure: (error: unknown) => void,
): Promise<void> {
  while (!signal.aborted) {
    await persist(task, signal, onFailure).catch((error) => signal.aborted || Promise.reject(error));
    await pause(intervalMs, signal);
  }
}
