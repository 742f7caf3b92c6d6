/** The complementary error function of x ≥ 0: by its series near 0, by its continued fraction in the tail. */
function erfc(x: number): number {
  const scale = Math.exp(-x * x) / Math.sqrt(Math.PI);
  if (x < 2) {
    let sum = 0;
    for (let n = 0, term = x; n < 60; term *= (2 * x * x) / (2 * ++n + 1)) sum += term;
    return 1 - 2 * scale * sum;
  }
  let fraction = x;
  for (let n = 100; n > 0; n--) fraction = x + n / 2 / fraction;
  return scale / fraction;
}

/**
 * The Mann-Whitney U test of two samples: `u` counts the pairs in which the first is higher, ties as half, and `p` is
 * two-sided. The normal approximation with corrections for ties and continuity, as in R's `wilcox.test`, which Tixier
 * et al. 2016 use (§7.4).
 */
export function mannWhitney(first: readonly number[], second: readonly number[]): { u: number; p: number } {
  const counts = new Map<number, [number, number]>();
  for (const [side, sample] of [first, second].entries()) {
    for (const value of sample) {
      const pair = counts.get(value) ?? [0, 0];
      pair[side]++;
      counts.set(value, pair);
    }
  }
  let u = 0;
  let lower = 0;
  let ties = 0;
  for (const [, [inFirst, inSecond]] of [...counts].sort(([a], [b]) => a - b)) {
    u += inFirst * (lower + inSecond / 2);
    lower += inSecond;
    ties += (inFirst + inSecond) ** 3 - (inFirst + inSecond);
  }
  const pairs = first.length * second.length;
  const size = first.length + second.length;
  const variance = (pairs / 12) * (size + 1 - ties / (size * (size - 1)));
  const distance = Math.max(0, Math.abs(u - pairs / 2) - 0.5);
  return { u, p: variance > 0 ? erfc(distance / Math.sqrt(2 * variance)) : 1 };
}
