const PROBE_MS = 2000;

/** Stops waiting for a promise after a time; by default, that which a probe or a scrape can spare. */
export function withDeadline<Value>(promise: Promise<Value>, ms: number = PROBE_MS): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`no answer in ${ms} ms`)), ms);
    void promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
