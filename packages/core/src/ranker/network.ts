import { BLOCK, MAX_FEATURE_VALUE } from './forest.ts';

export const HIDDEN_UNITS = 32;

/**
 * A network with one hidden layer of rectified units. Its errors are smooth where a forest's are steps, so the mean of
 * the two beats either. The weights are a row of `HIDDEN_UNITS` per feature, then the units' biases, then their outputs'.
 */
export type Network = Float32Array;

export function networkLength(featureCount: number): number {
  return (featureCount + 2) * HIDDEN_UNITS;
}

const PAIRS = HIDDEN_UNITS / 2;
/** A double holds two integers exactly, as `high * HIGH + low`, while both stay below half of this. */
const HIGH = 2 ** 26;

/**
 * A network whose units are packed in pairs, so that one multiplication serves two. Each unit's weights are scaled up
 * as far as its sum allows, and rounded: to within 2^-18 of the total of their sizes.
 */
interface PackedNetwork {
  /** A row of `PAIRS` per feature, and one of biases. */
  weights: Float64Array;
  /** Each unit's output weight, divided by its scale. */
  outputs: Float64Array;
}

const packedNetworks = new WeakMap<Network, PackedNetwork>();
const sums = new Float64Array(PAIRS);

function pack(network: Network): PackedNetwork {
  const rows = network.length / HIDDEN_UNITS - 1;
  const packed = { weights: new Float64Array(rows * PAIRS), outputs: new Float64Array(HIDDEN_UNITS) };
  for (let unit = 0; unit < HIDDEN_UNITS; unit++) {
    const weights = Array.from({ length: rows }, (_, row) => network[row * HIDDEN_UNITS + unit]);
    const total = weights.reduce((sum, weight) => sum + Math.abs(weight), 0);
    const scale = (HIGH / 2 / MAX_FEATURE_VALUE - rows) / (total || 1);
    for (const [row, weight] of weights.entries())
      packed.weights[row * PAIRS + (unit >> 1)] += Math.round(weight * scale) * (unit % 2 === 0 ? HIGH : 1);
    packed.outputs[unit] = network[rows * HIDDEN_UNITS + unit] / scale;
  }
  packedNetworks.set(network, packed);
  return packed;
}

/** The log-odds that a network adds for the candidate at one place of a block. Eight sums at a time fit in registers. */
export function networkOutput(network: Network, values: Uint8ClampedArray, place: number): number {
  const { weights, outputs } = packedNetworks.get(network) ?? pack(network);
  const biases = weights.length - PAIRS;
  let output = 0;
  for (let pair = 0; pair < PAIRS; pair += 8) {
    const at = biases + pair;
    let a = weights[at];
    let b = weights[at + 1];
    let c = weights[at + 2];
    let d = weights[at + 3];
    let e = weights[at + 4];
    let f = weights[at + 5];
    let g = weights[at + 6];
    let h = weights[at + 7];
    for (let row = pair, cell = place; row < biases; row += PAIRS, cell += BLOCK) {
      const value = values[cell];
      a += value * weights[row];
      b += value * weights[row + 1];
      c += value * weights[row + 2];
      d += value * weights[row + 3];
      e += value * weights[row + 4];
      f += value * weights[row + 5];
      g += value * weights[row + 6];
      h += value * weights[row + 7];
    }
    sums[pair] = a;
    sums[pair + 1] = b;
    sums[pair + 2] = c;
    sums[pair + 3] = d;
    sums[pair + 4] = e;
    sums[pair + 5] = f;
    sums[pair + 6] = g;
    sums[pair + 7] = h;
  }
  for (let pair = 0; pair < PAIRS; pair++) {
    const high = Math.floor(sums[pair] / HIGH + 0.5);
    output += rectify(high) * outputs[2 * pair] + rectify(sums[pair] - high * HIGH) * outputs[2 * pair + 1];
  }
  return output;
}

function rectify(sum: number): number {
  return (sum + Math.abs(sum)) / 2;
}
