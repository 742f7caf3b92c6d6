import { elbow } from '../graph/elbow.ts';
import type { Top } from '../options.ts';

/** Up to here, inserting into a short list beats sorting everything. */
const SHORT_LIST = 100;

/** The indexes of the `limit` highest scores above `floor`, best first. A tie goes to the lower index. */
export function bestFirst(scores: ArrayLike<number>, count: number, limit: number, floor: number = 0): number[] {
  const best: number[] = [];
  if (Math.min(limit, count) > SHORT_LIST) {
    for (let index = 0; index < count; index++) if (scores[index] > floor) best.push(index);
    return best.sort((a, b) => scores[b] - scores[a] || a - b).slice(0, limit);
  }
  for (let index = 0, worst = floor; index < count; index++) {
    const score = scores[index];
    if (score <= worst) continue;
    let place = Math.min(best.length, limit - 1);
    for (; place > 0 && scores[best[place - 1]] < score; place--) best[place] = best[place - 1];
    best[place] = index;
    if (best.length === limit) worst = scores[best[limit - 1]];
  }
  return best;
}

/** How many of the best items must be known before `top` can be applied. */
export function limitOf(top: Top): number {
  return typeof top === 'number' ? top : Number.POSITIVE_INFINITY;
}

/** How many of these descending scores `top` keeps: one at least, and the elbow itself. */
export function keptCount(scores: readonly number[], top: Top): number {
  if (typeof top === 'number') return top;
  if (top === 'elbow') return elbow(scores) + 1;
  return Math.max(1, Math.round((scores.length * Number.parseFloat(top)) / 100));
}

/** Six significant digits: short in JSON, and never 0 or out of order. */
export function roundScore(score: number): number {
  let scale = 1;
  while (score * scale < 1e5) scale *= 10;
  return Math.round(score * scale) / scale;
}
