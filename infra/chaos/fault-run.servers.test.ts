import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, inject, it, onTestFinished } from 'vitest';
import { meilisearch } from '../servers/meilisearch.ts';
import { usePipeline } from '../testing/use-pipeline.ts';
import { useSharedServer } from '../testing/use-shared-server.ts';
import { checkIndex, checkPromise } from './check.ts';
import { createDice } from './dice.ts';
import { modelFiles, readWhenIdle, runWithFaults, trainCandidate } from './fault-run.ts';
import { plantLateResults } from './faults.ts';
import { createTraffic } from './traffic.ts';

const kept = { lost: [], stale: [], wronglyDeadLettered: [] };

it('keeps the promise through every fault', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'keytruss-chaos-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const [search, candidate] = await Promise.all([useSharedServer(meilisearch), trainCandidate(folder)]);
  const servers = [...inject('servers'), search];
  const { breaches } = await runWithFaults({ servers, candidate, seed: 1, messages: 3000 });
  expect(breaches).toEqual({ ...kept, wrongInIndex: [], failedProcesses: [] });
}, 400_000);

it('finds stale results once the watcher is blinded, and every other kind of breach', async () => {
  const pipeline = await usePipeline();
  const traffic = createTraffic(createDice(1), 600);
  const check = async () => checkPromise(pipeline, traffic, await readWhenIdle(pipeline), await modelFiles());
  pipeline.start('all');
  for (const half of [traffic.lines.slice(0, 300), traffic.lines.slice(300)]) {
    await pipeline.produce(half);
    await pipeline.idle();
  }
  await plantLateResults(pipeline);
  expect(await check()).toEqual(kept);

  // The watcher now forgets which revisions it has seen.
  await pipeline.sql(`
    create function forget() returns trigger language plpgsql as 'begin new.revision = 0; return new; end';
    create trigger forget before insert or update on keytruss.published for each row execute function forget();
    update keytruss.published set revision = 0`);
  await plantLateResults(pipeline);
  expect(await check()).toEqual({ ...kept, stale: expect.arrayContaining([expect.any(String)]) });

  const [letter] = traffic.bad;
  traffic.bad.delete(letter);
  traffic.bad.add('unsent\t{');
  traffic.newest.set('unsent', null);
  expect(await check()).toMatchObject({
    lost: ['unsent', 'unsent\t{ (topic)', 'unsent\t{ (table)'],
    wronglyDeadLettered: [`${letter} (topic)`, `${letter} (table)`],
  });
  const wrongIndex = { documents: async () => [{ keytruss_id: 'stray' }] };
  const wrong = await checkIndex(wrongIndex, traffic, await readWhenIdle(pipeline));
  expect(wrong).toContain('stray');
  expect(wrong.length).toBeGreaterThan(1);
});
