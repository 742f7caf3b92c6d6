/** The slots of an open-addressing table for `capacity` items: a power of two that leaves a fifth or more free. */
export function slotCountFor(capacity: number): number {
  return 2 ** (32 - Math.clz32(capacity + (capacity >> 2) + 1));
}
