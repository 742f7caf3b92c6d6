import { setImmediate } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { deliverEach } from './deliver-each.ts';

/** Delivers 100 batches of 1,000, and gives how many had been read at each delivery. */
async function readAtDeliveries(file, failAt?) {
  const seen = [];
  let read = 0;
  async function* batches() {
    while (read < 100) yield { file, entries: Array(1000), number: read++ };
  }
  const failure = await deliverEach(batches(), async ({ number }) => {
    await setImmediate();
    if (number === failAt) throw new Error('down');
    expect(seen.push(read)).toBe(number + 1);
  }).catch((error) => error.message);
  return { first: seen[0], delivered: seen.length, failure };
}

it('reads a bounded way ahead of the deliveries, and only in NLM files', async () => {
  expect(await readAtDeliveries({ series: {} })).toEqual({ first: 41, delivered: 100 });
  expect(await readAtDeliveries({})).toEqual({ first: 1, delivered: 100 });
});

it.each([3, 99])('delivers nothing after a failure at batch %i, and throws it', async (failAt) => {
  expect(await readAtDeliveries({ series: {} }, failAt)).toMatchObject({ delivered: failAt, failure: 'down' });
});
