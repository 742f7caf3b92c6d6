import { BLOCK } from './forest.ts';

export const HIDDEN_UNITS = 32;

/**
 * A network with one hidden layer of rectified units. Its errors are smooth where a forest's are steps, so the mean of
 * the two beats either. The weights are a row of `HIDDEN_UNITS` per feature, then the units' biases, then their outputs'.
 */
export type Network = Float32Array;

export function networkLength(featureCount: number): number {
  return (featureCount + 2) * HIDDEN_UNITS;
}

/** The log-odds that a network adds for the candidate at one place of a block. Eight sums at a time fit in registers. */
export function networkOutput(network: Network, values: Uint8ClampedArray, place: number): number {
  const biases = network.length - 2 * HIDDEN_UNITS;
  let output = 0;
  for (let unit = 0; unit < HIDDEN_UNITS; unit += 8) {
    let at = biases + unit;
    let a = network[at];
    let b = network[at + 1];
    let c = network[at + 2];
    let d = network[at + 3];
    let e = network[at + 4];
    let f = network[at + 5];
    let g = network[at + 6];
    let h = network[at + 7];
    for (let row = unit, cell = place; row < biases; row += HIDDEN_UNITS, cell += BLOCK) {
      const value = values[cell];
      a += value * network[row];
      b += value * network[row + 1];
      c += value * network[row + 2];
      d += value * network[row + 3];
      e += value * network[row + 4];
      f += value * network[row + 5];
      g += value * network[row + 6];
      h += value * network[row + 7];
    }
    at += HIDDEN_UNITS;
    output +=
      rectify(a) * network[at] +
      rectify(b) * network[at + 1] +
      rectify(c) * network[at + 2] +
      rectify(d) * network[at + 3];
    output +=
      rectify(e) * network[at + 4] +
      rectify(f) * network[at + 5] +
      rectify(g) * network[at + 6] +
      rectify(h) * network[at + 7];
  }
  return output;
}

function rectify(sum: number): number {
  return (sum + Math.abs(sum)) / 2;
}
