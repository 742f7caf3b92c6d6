import { randomAt } from '../hashing.ts';
import { DEPTH, type Forest, LEAVES, MAX_FEATURE_VALUE } from '../ranker/forest.ts';
import { probabilityOf } from '../ranker/scales.ts';

/** Labelled candidates, a column of bytes per feature. */
export interface Examples {
  count: number;
  columns: Uint8Array[];
  labels: Uint8Array;
  /** How many candidates each example stands for. */
  weights: Uint8Array;
  /** The log-odds that the forest is to correct. */
  baseScores: Float32Array;
}

export interface BoostingOptions {
  trees: number;
  learningRate: number;
  /** Added to each leaf's curvature: it shrinks leaves with little evidence. */
  l2: number;
  /** The features that may be asked about. */
  features: readonly number[];
  /** The share of them that each level chooses from. */
  featureShare: number;
}

/** An example's chance of being drawn is its gradient over this. */
const GRADIENT_PER_CHANCE = 1.6;
const BINS = MAX_FEATURE_VALUE + 1;

/** The examples that choose one tree's questions, with their reweighted gradients and curvatures side by side. */
interface Sample {
  count: number;
  examples: Int32Array;
  derivatives: Float32Array;
  leaves: Uint8Array;
}

/** Draws each example with a chance in proportion to its gradient: most candidates are plainly no keyword. */
function draw(gradients: Float32Array, curvatures: Float32Array, seed: number, sample: Sample): void {
  sample.count = 0;
  for (let example = 0; example < gradients.length; example++) {
    const chance = Math.min(1, (Math.abs(gradients[example]) + 0.02) / GRADIENT_PER_CHANCE);
    if (randomAt(seed, example) >= chance) continue;
    sample.examples[sample.count] = example;
    sample.derivatives[2 * sample.count] = gradients[example] / chance;
    sample.derivatives[2 * sample.count++ + 1] = curvatures[example] / chance;
  }
  sample.leaves.fill(0, 0, sample.count);
}

const histogram = new Float64Array(2 * BINS * LEAVES);
const gains = new Float64Array(BINS);

/** Fills `gains` with the worth of splitting every leaf at each threshold of one feature. */
function measureSplits(
  column: Uint8Array,
  { count, examples, derivatives, leaves }: Sample,
  leafCount: number,
  l2: number,
): void {
  histogram.fill(0, 0, 2 * BINS * leafCount);
  for (let at = 0; at < count; at++) {
    const bin = 2 * (leaves[at] * BINS + column[examples[at]]);
    histogram[bin] += derivatives[2 * at];
    histogram[bin + 1] += derivatives[2 * at + 1];
  }
  gains.fill(0);
  for (let start = 0; start < 2 * BINS * leafCount; start += 2 * BINS) {
    let gradient = 0;
    let curvature = 0;
    for (let bin = start; bin < start + 2 * BINS; bin += 2) {
      gradient += histogram[bin];
      curvature += histogram[bin + 1];
    }
    for (let threshold = 1, below = 0, belowCurvature = 0; threshold < BINS; threshold++) {
      below += histogram[start + 2 * threshold - 2];
      belowCurvature += histogram[start + 2 * threshold - 1];
      const above = gradient - below;
      gains[threshold] += (below * below) / (belowCurvature + l2) + (above * above) / (curvature - belowCurvature + l2);
    }
  }
}

function chooseSplit(
  { columns }: Examples,
  sample: Sample,
  level: number,
  seed: number,
  options: BoostingOptions,
): number {
  let best = (options.features[0] << 8) | 1;
  let bestGain = 0;
  for (const feature of options.features) {
    if (randomAt(~seed, feature) > options.featureShare) continue;
    measureSplits(columns[feature], sample, 1 << level, options.l2);
    for (let threshold = 1; threshold < BINS; threshold++) {
      if (gains[threshold] <= bestGain) continue;
      bestGain = gains[threshold];
      best = (feature << 8) | threshold;
    }
  }
  return best;
}

/** Gradient boosting on the logistic loss, with Newton steps. Its draws are seeded, so the result is repeatable. */
export async function boost(
  examples: Examples,
  options: BoostingOptions,
  onTree: (done: number) => Promise<void>,
): Promise<Forest> {
  const { count, columns, labels, weights } = examples;
  const forest = { splits: new Int32Array(options.trees * DEPTH), leaves: new Float32Array(options.trees * LEAVES) };
  const gradients = new Float32Array(count);
  const curvatures = new Float32Array(count);
  const leafOf = new Uint8Array(count);
  const sample = {
    count: 0,
    examples: new Int32Array(count),
    derivatives: new Float32Array(2 * count),
    leaves: new Uint8Array(count),
  };
  const scores = examples.baseScores.slice(0, count);

  for (let tree = 0; tree < options.trees; tree++) {
    for (let example = 0; example < count; example++) {
      const probability = probabilityOf(scores[example]);
      gradients[example] = weights[example] * (labels[example] - probability);
      curvatures[example] = weights[example] * probability * (1 - probability);
    }
    draw(gradients, curvatures, tree, sample);
    leafOf.fill(0);
    for (let level = 0; level < DEPTH; level++) {
      const split = chooseSplit(examples, sample, level, tree * DEPTH + level, options);
      forest.splits[tree * DEPTH + level] = split;
      const column = columns[split >> 8];
      const limit = (split & 255) - 1;
      for (let example = 0; example < count; example++)
        leafOf[example] += leafOf[example] + ((limit - column[example]) >>> 31);
      for (let at = 0; at < sample.count; at++) sample.leaves[at] = leafOf[sample.examples[at]];
    }

    const sums = new Float64Array(2 * LEAVES);
    for (let example = 0; example < count; example++) {
      sums[2 * leafOf[example]] += gradients[example];
      sums[2 * leafOf[example] + 1] += curvatures[example];
    }
    const leaves = forest.leaves.subarray(tree * LEAVES, (tree + 1) * LEAVES);
    for (let leaf = 0; leaf < LEAVES; leaf++) {
      // A Newton step overshoots where keywords are rare, so it is limited.
      leaves[leaf] =
        options.learningRate * Math.max(-3, Math.min(3, sums[2 * leaf] / (sums[2 * leaf + 1] + options.l2)));
    }
    for (let example = 0; example < count; example++) scores[example] += leaves[leafOf[example]];
    await onTree(tree + 1);
  }
  return forest;
}
