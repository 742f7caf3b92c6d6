/**
 * Maps a stream in order, with up to `limit` calls under way. A result is yielded as soon as it is ready, without
 * waiting for more input, so a slow pipe gets its answers at once.
 */
export async function* mapAhead<In, Out>(
  source: AsyncIterable<In>,
  limit: number,
  map: (item: In) => Promise<Out>,
): AsyncIterable<Out> {
  const iterator = source[Symbol.asyncIterator]();
  const queue: Promise<Out>[] = [];
  let isOpen = true;
  let isFilling = false;
  let wake = (): void => {};

  const enqueue = (result: Promise<Out>): void => {
    // A failure is thrown when its turn comes.
    result.catch(() => {});
    queue.push(result);
    wake();
  };
  const fill = async (): Promise<void> => {
    if (isFilling) return;
    isFilling = true;
    try {
      while (isOpen && queue.length < limit) {
        const next = await iterator.next();
        if (next.done) isOpen = false;
        else if (isOpen) enqueue(map(next.value));
      }
    } catch (error) {
      isOpen = false;
      enqueue(Promise.reject(error));
    }
    isFilling = false;
    wake();
  };

  try {
    while (isOpen || queue.length > 0) {
      void fill();
      if (queue.length === 0) await new Promise<void>((resolve) => (wake = resolve));
      else {
        const result = await queue[0];
        void queue.shift();
        void fill();
        yield result;
      }
    }
  } finally {
    isOpen = false;
    // Not awaited: it queues behind a read, and a read of standard input may never return.
    iterator.return?.().catch(() => {});
  }
}
