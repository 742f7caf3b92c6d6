import { setTimeout as sleep } from 'node:timers/promises';
import { KeywordError } from '@keytruss/core';
import type { SearchHooks } from '@keytruss/pipeline';

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 5000;

/** Each call pauses about twice as long as the last; once the pauses add up to `budgetMs`, it returns false instead. */
export function createBackOff(budgetMs: number): () => Promise<boolean> {
  let leftMs = budgetMs;
  let pauseMs = FIRST_PAUSE_MS;
  return async () => {
    if (leftMs <= 0) return false;
    // Jitter keeps several writers from coming back at the same moment.
    const waitMs = Math.min(leftMs, pauseMs * (0.5 + Math.random() / 2));
    await sleep(waitMs);
    leftMs -= waitMs;
    pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS);
    return true;
  };
}

export async function retrying<Value>(
  budgetMs: number,
  hooks: SearchHooks,
  attempt: () => Promise<Value>,
): Promise<Value> {
  const pause = createBackOff(budgetMs);
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof KeywordError && error.retryable && (await pause()))) throw error;
      hooks.onRetry?.(error.message);
    }
  }
}
