import { KeywordError } from '@keytruss/core';
import { createBackOff, pause } from '../back-off.ts';

/**
 * Tries until the task succeeds, for as long as an outage lasts. A final `KeywordError` or the signal ends it, with
 * the last failure.
 */
export async function persist<Value>(
  task: () => Promise<Value>,
  signal: AbortSignal,
  onFailure: (error: unknown) => void,
): Promise<Value> {
  signal.throwIfAborted();
  const backOff = createBackOff(Number.POSITIVE_INFINITY, signal);
  for (;;) {
    try {
      return await task();
    } catch (error) {
      if (signal.aborted || (error instanceof KeywordError && !error.retryable)) throw error;
      onFailure(error);
      if (!(await backOff())) throw error;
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
