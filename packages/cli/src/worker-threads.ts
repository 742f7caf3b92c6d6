const MB = 2 ** 20;
/** A service's own process, under load. */
const SERVICE_MB = 300;
/** A child at work on the worst document that the record limit admits: 2 MB of distinct words. */
const CHILD_MB = 450;

export interface Machine {
  cores: number;
  /** The container's limit; 0 if there is none. */
  memoryLimitBytes: number;
}

/**
 * The threads of each of a process's `workers`: by default one a core, but no more than memory holds at the worst.
 * A kernel that kills a whole container leaves nobody to see which document was at fault, so it must not come to that.
 */
export function planThreads(
  workers: number,
  { cores, memoryLimitBytes }: Machine,
  chosen?: number,
): { threads: number; warning?: string } {
  if (workers === 0 || !memoryLimitBytes) return { threads: chosen ?? cores };
  const limitMb = Math.floor(memoryLimitBytes / MB);
  const affordable = Math.floor((limitMb - SERVICE_MB) / (workers * CHILD_MB));
  const threads = chosen ?? Math.max(1, Math.min(cores, affordable));
  if (threads <= affordable) return { threads };
  const need = `with --threads ${threads}, the largest documents need ${SERVICE_MB + threads * workers * CHILD_MB} MB`;
  return {
    threads,
    warning: `${need}, and the memory limit is ${limitMb} MB: one may end the process again and again`,
  };
}
