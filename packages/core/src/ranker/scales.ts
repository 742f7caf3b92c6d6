// Features are bytes from 0 to 127. These put counts and shares on that scale.

const LOGS = Float32Array.from({ length: 1024 }, (_, count) => Math.log2(1 + count));

/** log2(1 + count), of an integer. */
export function logCount(count: number): number {
  return count < 1024 ? LOGS[count] : LOGS[count >> (22 - Math.clz32(count))] + 22 - Math.clz32(count);
}

/** A share from 0 to 1, with finer steps near 0. */
export function shareScale(share: number): number {
  return 127 * Math.sqrt(share);
}

export function probabilityOf(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}
