import { setTimeout as sleep } from 'node:timers/promises';

const FIRST_PAUSE_MS = 150;
const LONGEST_PAUSE_MS = 4000;

/** Waits, but no longer than until the signal. */
export async function pause(ms: number, signal?: AbortSignal): Promise<void> {
  await sleep(ms, undefined, { signal }).catch(() => {});
}

/**
 * Each call pauses about twice as long as the last, and says whether to try again: not if earlier pauses have used up
 * `budgetMs`, nor after the signal.
 */
export function createBackOff(budgetMs: number, signal?: AbortSignal): () => Promise<boolean> {
  let leftMs = budgetMs;
  let pauseMs = FIRST_PAUSE_MS;
  return async () => {
    if (leftMs <= 0) return false;
    // Jitter keeps several processes from coming back at the same moment.
    const waitMs = Math.min(leftMs, pauseMs * (0.5 + Math.random() / 2));
    await pause(waitMs, signal);
    leftMs -= waitMs;
    pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS);
    return !signal?.aborted;
  };
}
