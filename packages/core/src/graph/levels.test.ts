import { expect, it } from 'vitest';
import { elbow } from './elbow.ts';
import { LEVEL_RULES } from './levels.ts';

it.each([
  ['the farthest point', [10, 4, 3, 2, 1], 1],
  ['the farthest point above the line', [10, 9.5, 9, 1], 2],
  ['the first of aligned points', [0.4, 0.3, 0.2, 0.1], 0],
  ['the first point, if two are farthest', [9, 4, 1, 0], 0],
  ['the higher of two points', [1, 2], 1],
  ['a lone point', [1], 0],
])('takes as the elbow %s', (_, curve, index) => expect(elbow(curve)).toBe(index));

it.each([
  ['before the first shell that shrinks', [5, 6, 9, 4, 8], 2],
  ['past a first difference that is negative', [9, 3, 5, 2], 2],
  ['at the main core if no shell shrinks', [2, 3, 3, 7], 0],
])('stops inf %s', (_, sizes, index) => {
  expect(LEVEL_RULES.inf(sizes.map((size, at) => ({ level: 20 - at, size, density: 0 })))).toBe(index);
});
