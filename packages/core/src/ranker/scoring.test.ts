import fc from 'fast-check';
import { expect, it } from 'vitest';
import { BLOCK, DEPTH, FeatureBlock, LEAVES } from './forest.ts';
import { HIDDEN_UNITS, networkLength, networkOutput } from './network.ts';

const exactly = (item, length) => fc.array(item, { minLength: length, maxLength: length });

it('scores four candidates at a time as walking each tree would', () => {
  const splits = exactly(fc.tuple(fc.nat(3), fc.integer({ min: 1, max: 127 })), 3 * DEPTH);
  fc.assert(
    fc.property(splits, exactly(fc.integer({ min: -50, max: 400 }), 4 * BLOCK), (questions, values) => {
      const block = new FeatureBlock(4);
      block.values.set(values);
      block.seal(4);
      const leaves = Float32Array.from({ length: 3 * LEAVES }, (_, leaf) => leaf * leaf);
      const scores = new Float64Array(BLOCK);
      block.score(
        { splits: Int32Array.from(questions, ([feature, least]) => (feature << 8) | least), leaves },
        BLOCK,
        scores,
        0,
      );

      const expected = scores.map((_, place) => {
        const answers = questions.map(([feature, least]) => Number(values[feature * BLOCK + place] >= least)).join('');
        const leafOf = (tree) => tree * LEAVES + Number.parseInt(answers.slice(tree * DEPTH, (tree + 1) * DEPTH), 2);
        return leaves[leafOf(0)] + leaves[leafOf(1)] + leaves[leafOf(2)];
      });
      expect(scores).toEqual(expected);
    }),
    { seed: 3 },
  );
});

it('evaluates a network as its matrices would, but for the rounding of its weights', () => {
  const weights = exactly(fc.integer({ min: -9, max: 9 }), networkLength(3));
  fc.assert(
    fc.property(weights, exactly(fc.nat(127), 3 * BLOCK), fc.nat(BLOCK - 1), (network, values, place) => {
      const inputs = [values[place], values[BLOCK + place], values[2 * BLOCK + place], 1];
      const terms = network.slice(-HIDDEN_UNITS).map((outer, unit) => {
        const sum = inputs.reduce((total, input, row) => total + input * network[row * HIDDEN_UNITS + unit], 0);
        return outer * Math.max(0, sum);
      });
      const expected = terms.reduce((a, b) => a + b, 0);
      // The outputs are in the thousands.
      expect(Math.abs(networkOutput(Float32Array.from(network), values, place) - expected)).toBeLessThan(0.5);
    }),
    { seed: 3 },
  );
});

it.each([
  [1, 1],
  [1, -1],
  [-1, 1],
  [0, 1],
])('keeps apart the sums of two units at their extremes, with weights of %d and %d', (even, odd) => {
  const features = 100;
  const network = Float32Array.from({ length: networkLength(features) }, (_, at) => (at % 2 === 0 ? even : odd));
  network.fill(0, -2 * HIDDEN_UNITS).set([1, 2], network.length - HIDDEN_UNITS);
  const output = networkOutput(network, new Uint8ClampedArray(features * BLOCK).fill(127), 0);
  expect(output / (127 * features)).toBeCloseTo(Math.max(0, even) + 2 * Math.max(0, odd), 3);
});
