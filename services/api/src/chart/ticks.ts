/** Round values at even steps that span a range, about `count` of them. With `whole`, only integers. */
export function ticksOver(least: number, most: number, count: number, whole = false): number[] {
  const rough = (most - least || 1) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const factor = [1, 2, 5].find((one) => one * power >= rough) ?? 10;
  const step = Math.max(whole ? 1 : 0, factor * power);
  const first = Math.floor(least / step);
  const last = Math.max(first + 1, Math.ceil(most / step));
  // Rounded, since three steps of 0.1 are not quite 0.3.
  return Array.from({ length: last - first + 1 }, (_, index) => Number(((first + index) * step).toPrecision(12)));
}
