/** Candidates are scored a block at a time. In a block, feature f of candidate c is the byte at `f * BLOCK + c`. */
export const BLOCK = 32;
export const MAX_FEATURE_VALUE = 127;
export const DEPTH = 6;
export const LEAVES: number = 1 << DEPTH;

/** Boosted oblivious trees: all nodes of a level ask the same question, so a leaf's number is the answers' bits. */
export interface Forest {
  /** For each tree and level, `feature << 8 | threshold`. The answer is 1 if the feature is at least the threshold. */
  splits: Int32Array;
  /** Each tree's leaves, as log-odds to be added up. */
  leaves: Float32Array;
}

const BYTES = 0x01010101;
const TOP_BITS = 0x80808080 | 0;

export class FeatureBlock {
  /** Takes any number: it is rounded, and clamped from 0 to `MAX_FEATURE_VALUE` by `seal`. */
  readonly values: Uint8ClampedArray;
  readonly #quads: Int32Array;

  constructor(featureCount: number) {
    this.values = new Uint8ClampedArray(featureCount * BLOCK);
    this.#quads = new Int32Array(this.values.buffer);
  }

  /** Clamps the first features, which frees each byte's top bit for `score`. */
  seal(featureCount: number): void {
    const quads = this.#quads;
    for (let at = 0; at < (featureCount * BLOCK) / 4; at++) {
      const over = quads[at] & TOP_BITS;
      quads[at] = (quads[at] | (over - (over >>> 7))) & ~TOP_BITS;
    }
  }

  /**
   * Adds the forest's log-odds for the first `count` candidates, and up to three more, to `scores` from `offset`. Four
   * candidates are compared in one addition: adding `128 - threshold` to a byte sets its top bit if it passes.
   */
  score({ splits, leaves }: Forest, count: number, scores: Float64Array, offset: number): void {
    const quads = this.#quads;
    const quadCount = (count + 3) >> 2;
    for (let at = 0, tree = 0; at < splits.length; at += DEPTH, tree += LEAVES) {
      const f0 = (splits[at] >> 8) << 3;
      const f1 = (splits[at + 1] >> 8) << 3;
      const f2 = (splits[at + 2] >> 8) << 3;
      const f3 = (splits[at + 3] >> 8) << 3;
      const f4 = (splits[at + 4] >> 8) << 3;
      const f5 = (splits[at + 5] >> 8) << 3;
      const t0 = Math.imul(128 - (splits[at] & 255), BYTES);
      const t1 = Math.imul(128 - (splits[at + 1] & 255), BYTES);
      const t2 = Math.imul(128 - (splits[at + 2] & 255), BYTES);
      const t3 = Math.imul(128 - (splits[at + 3] & 255), BYTES);
      const t4 = Math.imul(128 - (splits[at + 4] & 255), BYTES);
      const t5 = Math.imul(128 - (splits[at + 5] & 255), BYTES);
      for (let quad = 0, out = offset; quad < quadCount; quad++, out += 4) {
        const answers =
          (((quads[f0 + quad] + t0) & TOP_BITS) >>> 2) |
          (((quads[f1 + quad] + t1) & TOP_BITS) >>> 3) |
          (((quads[f2 + quad] + t2) & TOP_BITS) >>> 4) |
          (((quads[f3 + quad] + t3) & TOP_BITS) >>> 5) |
          (((quads[f4 + quad] + t4) & TOP_BITS) >>> 6) |
          (((quads[f5 + quad] + t5) & TOP_BITS) >>> 7);
        scores[out] += leaves[tree + (answers & 63)];
        scores[out + 1] += leaves[tree + ((answers >> 8) & 63)];
        scores[out + 2] += leaves[tree + ((answers >> 16) & 63)];
        scores[out + 3] += leaves[tree + (answers >> 24)];
      }
    }
  }
}
