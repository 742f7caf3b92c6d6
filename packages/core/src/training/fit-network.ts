import { mix } from '../hashing.ts';
import { HIDDEN_UNITS, type Network, networkLength } from '../ranker/network.ts';
import { probabilityOf } from '../ranker/scales.ts';
import type { Examples } from './boosting.ts';

const EPOCHS = 5;
const LEARNING_RATE = 0.004;
const WEIGHT_DECAY = 3e-4;
/** Keeps a feature that is nearly always the same from taking huge values when it is not. */
const LEAST_DEVIATION = 0.5;
const STEPS_PER_DECAY = 256;

interface Scale {
  mean: number;
  deviation: number;
}

function scaleOf(column: Uint8Array): Scale {
  const mean = column.reduce((sum, value) => sum + value, 0) / column.length;
  const variance = column.reduce((sum, value) => sum + (value - mean) ** 2, 0) / column.length;
  return { mean, deviation: Math.max(LEAST_DEVIATION, Math.sqrt(variance)) };
}

/** Four units at a time, so that no sum waits for the one before. */
function activate(weights: Float64Array, input: Float64Array, hidden: Float64Array): void {
  const width = input.length;
  for (let unit = 0; unit < HIDDEN_UNITS; unit += 4) {
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (let at = 0, weight = unit * width; at < width; at++, weight++) {
      a += input[at] * weights[weight];
      b += input[at] * weights[weight + width];
      c += input[at] * weights[weight + 2 * width];
      d += input[at] * weights[weight + 3 * width];
    }
    hidden[unit] = Math.max(0, a);
    hidden[unit + 1] = Math.max(0, b);
    hidden[unit + 2] = Math.max(0, c);
    hidden[unit + 3] = Math.max(0, d);
  }
}

/** Stochastic gradient descent on the logistic loss, over standardised `features`. Seeded, so it is repeatable. */
export function fitNetwork({ count, columns, labels, baseScores }: Examples, features: readonly number[]): Network {
  const scales = features.map((feature) => scaleOf(columns[feature]));
  const rows = new Uint8Array(count * features.length);
  for (const [at, feature] of features.entries()) {
    for (let example = 0; example < count; example++) rows[example * features.length + at] = columns[feature][example];
  }
  const means = Float64Array.from(scales, ({ mean }) => mean);
  const factors = Float64Array.from(scales, ({ deviation }) => 1 / deviation);

  // The last input is always 1, for the biases.
  const width = features.length + 1;
  const input = new Float64Array(width).fill(1);
  const hidden = new Float64Array(HIDDEN_UNITS);
  const inner = Float64Array.from({ length: HIDDEN_UNITS * width }, (_, at) => (0.2 * mix(at + 1)) / 2 ** 31);
  const outer = Float64Array.from({ length: HIDDEN_UNITS }, (_, unit) => (unit % 2 ? 0.1 : -0.1));
  for (let step = 0, steps = EPOCHS * count; step < steps; step++) {
    const example = (mix(step) >>> 0) % count;
    for (let at = 0; at < width - 1; at++) input[at] = (rows[example * (width - 1) + at] - means[at]) * factors[at];
    let score = baseScores[example];
    activate(inner, input, hidden);
    for (let unit = 0; unit < HIDDEN_UNITS; unit++) score += hidden[unit] * outer[unit];
    const rate = LEARNING_RATE * (1 - step / steps);
    const error = rate * (labels[example] - probabilityOf(score));
    for (let unit = 0; unit < HIDDEN_UNITS; unit++) {
      if (hidden[unit] === 0) continue;
      const change = error * outer[unit];
      outer[unit] += error * hidden[unit];
      for (let at = 0; at < width; at++) inner[unit * width + at] += change * input[at];
    }
    if (step % STEPS_PER_DECAY !== 0) continue;
    const kept = 1 - STEPS_PER_DECAY * rate * WEIGHT_DECAY;
    for (const weights of [inner, outer]) for (let at = 0; at < weights.length; at++) weights[at] *= kept;
  }

  // The standardising is folded into the weights, so that the network reads a block's bytes as they are.
  const network = new Float32Array(networkLength(columns.length));
  for (let unit = 0; unit < HIDDEN_UNITS; unit++) {
    let bias = inner[unit * width + width - 1];
    for (const [at, feature] of features.entries()) {
      network[feature * HIDDEN_UNITS + unit] = inner[unit * width + at] * factors[at];
      bias -= inner[unit * width + at] * factors[at] * means[at];
    }
    network[columns.length * HIDDEN_UNITS + unit] = bias;
    network[(columns.length + 1) * HIDDEN_UNITS + unit] = outer[unit];
  }
  return network;
}
