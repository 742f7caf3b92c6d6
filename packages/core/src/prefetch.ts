const sink = new Int32Array(1);

/**
 * Reads the items at the first `count` of `indexes`, only to have them in the processor's cache. Waiting for memory is
 * most of a look-up in a large table, and in a loop this short the processor waits for dozens of items at once.
 */
export function prefetch(items: Int32Array, indexes: Int32Array, count: number): void {
  let bits = 0;
  for (let at = 0; at < count; at++) bits ^= items[indexes[at]];
  sink[0] = bits;
}
