import { newestChanges, readChange } from '@keytruss/pipeline/stream';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { usePipeline } from '../../../../infra/testing/use-pipeline.ts';
import { createBatchStore } from './batch-store.ts';
import { createDocumentStore } from './document-store.ts';

const change = (record) => readChange({ key: null, value: Buffer.from(JSON.stringify(record)) }, {});

async function openStores() {
  const database = await (await usePipeline()).connections.database();
  const documents = createDocumentStore(database);
  const guard = { topic: 'topic', epochs: new Map([[0, await documents.claim('topic', 0)]]) };
  return { documents, batches: createBatchStore(database), guard };
}

it('ends as one record after another would, however they are batched', async () => {
  const { documents, guard } = await openStores();
  const record = fc.record({
    text: fc.constantFrom('a', 'b', 'c'),
    deleted: fc.boolean(),
    version: fc.option(fc.nat(4), { nil: undefined, freq: 3 }),
  });
  let run = 0;
  const property = fc.asyncProperty(
    fc.array(fc.array(record, { minLength: 1 }), { minLength: 1, maxLength: 4 }),
    async (fetches) => {
      const id = `id${run++}`;
      const batched = fetches.map((records) => records.map((fields) => change({ id, ...fields })));
      for (const changes of batched) await documents.store(newestChanges(changes), guard);
      const isOlder = (next, held) => next.version !== null && held.version !== null && next.version < held.version;
      const { version, content } = batched.flat().reduce((held, next) => (isOlder(next, held) ? held : next));
      expect(await documents.current([id])).toMatchObject([{ version, content }]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

it('refuses a writer whose epoch has passed', async () => {
  const { documents, batches, guard } = await openStores();
  await documents.claim('topic', 0);
  await expect(documents.store([change({ id: 'a', text: 'Old.' })], guard)).rejects.toMatchObject({ code: 'CONFLICT' });
  expect(await documents.current(['a'])).toEqual([]);
  expect(await batches.pending()).toEqual([]);
});

it('cuts batches by count and by size', async () => {
  const { documents, guard } = await openStores();
  const many = Array.from({ length: 1200 }, (_, index) => change({ id: `small${index}`, text: 'Short.' }));
  expect((await documents.store(many, guard)).batches).toHaveLength(3);
  const large = ['a', 'b', 'c'].map((id) => change({ id, text: 'x'.repeat(2_000_000) }));
  expect((await documents.store(large, guard)).batches).toHaveLength(3);
});

it('keeps the first extraction pinned to a batch, and leaves out what has changed since', async () => {
  const { documents, batches, guard } = await openStores();
  const stored = await documents.store([change({ id: 'a', text: 'One.' }), change({ id: 'b', text: 'One.' })], guard);
  const [{ id }] = stored.batches;
  const first = { modelId: null, settings: { method: 'dens' } };
  await batches.pin(id, first);
  expect(await batches.pin(id, { modelId: null, settings: { method: 'inf' } })).toEqual(first);
  await documents.store([change({ id: 'a', text: 'Two.' })], guard);
  expect(await batches.documents(id)).toMatchObject([{ id: 'b', revision: 1 }]);
  await batches.finish(id);
  expect(await batches.pin(id, first)).toBeUndefined();
});
