// Model files store these hashes: a change here is a change of the model format.

/** Spreads every bit of a 32-bit integer over all the others. */
export function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/**
 * For tables that tell words apart by hash alone. With unknown seeds, no document can be written to collide with
 * another's words. They are never stored, and no result depends on them.
 */
export const SECRET_SEEDS: Int32Array = Int32Array.of(Math.random() * 2 ** 32, Math.random() * 2 ** 32);

/** The number at `index` of a seed's sequence of random numbers, from 0 up to 1. */
export function randomAt(seed: number, index: number): number {
  return (mix(mix(seed) + index) >>> 0) / 2 ** 32;
}

/** A 32-bit hash of a string. Different seeds give independent hashes. */
export function hashText(text: string, seed: number): number {
  let hash = mix(seed + 1);
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return mix(hash);
}

/**
 * A 64-bit hash of a key, in two halves, that can be extended: for keys x and y, the half `a` of "x y" is
 * `x.a * y.shift + y.a`, and so is `b`. A phrase is therefore hashed without building its key, and "long-term" (one
 * token) hashes as "long term" (two).
 */
export interface KeyHash {
  a: number;
  b: number;
  shift: number;
}

const WORD_SHIFT = 0x2c1b3c6d;

export function hashKey(key: string): KeyHash {
  return hashStems(key.split(' '));
}

export function hashStems(stems: readonly string[]): KeyHash {
  const hash = { a: 0, b: 0, shift: 1 };
  for (const word of stems) {
    hash.a = extendHash(hash.a, WORD_SHIFT, hashText(word, 0));
    hash.b = extendHash(hash.b, WORD_SHIFT, hashText(word, 1));
    hash.shift = Math.imul(hash.shift, WORD_SHIFT);
  }
  return hash;
}

export function extendHash(half: number, shift: number, next: number): number {
  return (Math.imul(half, shift) + next) | 0;
}
