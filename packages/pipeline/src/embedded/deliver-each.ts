import type { Batch } from '@keytruss/formats';

/** More than the 30,000 records of an NLM file, which all come out at its end. */
const MAX_UNDELIVERED = 40_000;

/**
 * Delivers batches one at a time, in order, and none after a failure. The next NLM file is extracted while one is
 * being delivered; other input is read ahead by `readBatches` alone, whose bound is in bytes.
 */
export async function deliverEach<Item>(
  batches: AsyncIterable<Batch<Item>>,
  deliver: (batch: Batch<Item>) => Promise<void>,
): Promise<void> {
  let delivered = Promise.resolve();
  let undelivered = 0;
  let hasFailed = false;
  try {
    for await (const batch of batches) {
      undelivered += batch.entries.length;
      delivered = delivered.then(async () => {
        await deliver(batch);
        undelivered -= batch.entries.length;
      });
      delivered.catch(() => (hasFailed = true));
      if (!batch.file.series || undelivered > MAX_UNDELIVERED || hasFailed) await delivered;
    }
  } finally {
    await delivered;
  }
}
