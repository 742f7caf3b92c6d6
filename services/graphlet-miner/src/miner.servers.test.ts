import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { patternsOf } from '@keytruss/core/learning';
import { inventedCorpus } from '@keytruss/core/testing';
import { loadModel } from '@keytruss/pipeline';
import { Redis } from 'ioredis';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { extracted } from '../../../infra/testing/fixtures.ts';
import { until } from '../../../infra/testing/processes.ts';
import { labelledBy, withShuffledLabels } from '../../../infra/testing/relabel.ts';
import { usePipeline } from '../../../infra/testing/use-pipeline.ts';

const folder = await mkdtemp(join(tmpdir(), 'keytruss-miner-'));
afterAll(() => rm(folder, { recursive: true }));

async function saved(name, documents) {
  const path = join(folder, name);
  await writeFile(path, documents.map((document) => JSON.stringify(document)).join('\n'));
  return path;
}

async function useMiningPipeline(settings = {}) {
  const pipeline = await usePipeline({ KEYTRUSS_MIN_HELD_OUT: '20', KEYTRUSS_RETRAIN_CRON: 'off', ...settings });
  const succeed = async (...args) => {
    const { status, stdout, stderr } = await pipeline.keytruss(args);
    expect(status, stderr).toBe(0);
    return stdout;
  };
  return {
    ...pipeline,
    succeed,
    retrain: async () => JSON.parse(await succeed('retrain', '--json')),
    activeId: async () => (await pipeline.status()).activeModel?.id,
    states: async () =>
      (await pipeline.sql('select state from keytruss.retrainings order by id')).map((run) => run.state),
  };
}

const keysOf = (result) => result.keywords.map(({ key }) => key).join();
const labelled = (count, seed) =>
  labelledBy(['cohort', 'sample', 'baseline', 'clinic', 'survey', 'protocol'], inventedCorpus(count, seed));
const documents = labelled(400);

it('retrains as train does, serves and rescores with the model, refuses a bad one, and rolls back', async () => {
  const pipeline = await useMiningPipeline({ KEYTRUSS_KEEP_MODELS: '1' });
  const { succeed, retrain, activeId } = pipeline;
  const miners = [pipeline.start('graphlet-miner'), pipeline.start('graphlet-miner')];
  let worker = pipeline.start('graph-worker');
  for (const service of ['ingest', 'scorer']) pipeline.start(service);
  // An earlier revision and a deleted document, neither of which may be counted.
  const [gone] = labelled(1, 2);
  await pipeline.produce([{ ...gone, id: documents[0].id }, gone, ...documents, `${gone.id}\t`]);
  await pipeline.idle();

  const file = join(folder, 'trained.model');
  await succeed('train', await saved('labelled.jsonl', documents), '--out', file);
  const model = await loadModel(file);
  expect(await retrain()).toMatchObject({ state: 'promoted', report: { modelId: model.id, documents: 400 } });
  for (const miner of miners) expect((await miner.get('/metrics')).text).toContain('jobs-counted');
  await succeed('models', 'export', '--out', join(folder, 'exported.model'));
  expect((await readFile(join(folder, 'exported.model'))).equals(await readFile(file))).toBe(true);
  const lines = (patterns) =>
    patterns.map((one) => [one.orbit, one.words, one.support, one.keywordCount].join()).sort();
  const rows = await pipeline.sql('select *, keyword_count as "keywordCount" from keytruss.graphlets');
  expect(rows.length).toBeGreaterThan(50);
  expect(lines(rows)).toEqual(lines([...patternsOf(model)]));
  expect((await retrain()).state).toBe('unchanged');

  const earlier = await pipeline.results();
  const expected = await extracted(documents, 1, { KEYTRUSS_MODEL: file });
  const changed = documents.filter(({ id }) => keysOf(earlier.get(id)) !== keysOf(expected.get(id)));
  expect(changed.length).toBeGreaterThan(0);
  const rescore = async () => JSON.parse(await succeed('rescore', '--json'));
  expect(await rescore()).toMatchObject({ checked: 400, republished: changed.length });
  await pipeline.idle();
  const rescored = await pipeline.results();
  for (const { id } of changed) {
    expect(rescored.get(id)).toEqual({ ...expected.get(id), revision: earlier.get(id).revision + 1 });
  }
  expect(await rescore()).toMatchObject({ checked: 400, republished: 0 });

  async function expectServed(seed, env) {
    const fresh = inventedCorpus(20, seed).map(({ id, title, text }) => ({ id, title, text }));
    await pipeline.produce(fresh);
    await pipeline.idle();
    const results = await pipeline.results();
    expect(new Map(fresh.map(({ id }) => [id, results.get(id)]))).toEqual(await extracted(fresh, 1, env));
  }
  await expectServed(3, { KEYTRUSS_MODEL: file });
  await worker.stop();
  worker = pipeline.start('graph-worker', { KEYTRUSS_METHOD: 'graphlet-bayes' });
  await expectServed(4, { KEYTRUSS_MODEL: file, KEYTRUSS_METHOD: 'graphlet-bayes' });

  await pipeline.produce(withShuffledLabels(inventedCorpus(400)));
  const refused = await retrain();
  expect(refused).toMatchObject({ state: 'refused', reason: expect.stringContaining('labels belong') });
  expect(await activeId()).toBe(model.id);
  const badId = refused.report.modelId;
  expect(await pipeline.sql('select distinct model_id from keytruss.graphlets')).toEqual([{ model_id: badId }]);

  await succeed('models', 'promote', badId);
  expect(await activeId()).toBe(badId);
  await succeed('models', 'rollback');
  await expectServed(5, { KEYTRUSS_MODEL: file, KEYTRUSS_METHOD: 'graphlet-bayes' });
  await succeed('models', 'rollback');
  expect(await activeId()).toBeUndefined();
  await pipeline.produce([...documents, ...labelled(10, 6)]);
  const held = await retrain();
  expect(held).toMatchObject({ state: 'held', reason: expect.stringContaining('unpin') });
  const worst = JSON.parse(
    await succeed('models', 'diff', held.report.modelId, (await loadModel()).id, '--limit', '1', '--json'),
  );
  expect(worst.after.f1At10).toBeLessThan(worst.before.f1At10);
  const stored = async () => (await pipeline.sql('select id from keytruss.models')).map(({ id }) => id);
  await until('pruning', async () => !(await stored()).includes(badId));
  expect(new Set(await stored())).toEqual(new Set([held.report.modelId, (await loadModel()).id]));

  await succeed('models', 'unpin');
  await pipeline.produce(labelled(10, 7));
  expect((await retrain()).state).toBe('promoted');
}, 240_000);

it('repeats the run of a frozen miner, which changes nothing when it wakes, even if Redis was flushed', async () => {
  const pipeline = await useMiningPipeline({ KEYTRUSS_LEASE_SECONDS: '3', KEYTRUSS_RETRAIN_CRON: '0 3 29 2 *' });
  const redis = new Redis(pipeline.env.KEYTRUSS_REDIS_URL);
  onTestFinished(() => redis.disconnect());
  const keys = (pattern) => redis.keys(`${pipeline.config.queuePrefix}:${pattern}`);
  pipeline.start('ingest');
  const frozen = pipeline.start('graphlet-miner');
  await pipeline.produce(documents);
  const retrained = pipeline.retrain();
  await until('a count job', async () => (await pipeline.sql('select id from keytruss.count_jobs')).length > 0);
  frozen.child.kill('SIGSTOP');
  const heir = pipeline.start('graphlet-miner');
  await until('another attempt', async () => (await pipeline.states())[1] === 'running');
  expect(await pipeline.activeId()).toBeUndefined();
  await redis.del(await keys('*'));
  frozen.child.kill('SIGCONT');

  expect((await retrained).state).toBe('promoted');
  expect(await pipeline.states()).toEqual(['interrupted', 'promoted']);
  await until('the schedule', async () => (await keys('retrain:repeat:nightly')).length > 0);
  await until('tidying', async () => (await pipeline.sql('select from keytruss.snapshots')).length === 0);
  expect(await Promise.all([frozen.stop(), heir.stop()])).toEqual([0, 0]);
});

it('retrains by its schedule in one process, and rescores after a promotion by hand', async () => {
  const pipeline = await useMiningPipeline({ KEYTRUSS_RETRAIN_CRON: '*/2 * * * * *' });
  const ingest = pipeline.start('ingest');
  await pipeline.produce(documents);
  await until('ingest', async () => (await pipeline.status()).lag.ingest === 0);
  await ingest.stop();
  pipeline.start('all', {
    KEYTRUSS_PROMOTION: 'manual',
    KEYTRUSS_AUTO_RESCORE: 'true',
    KEYTRUSS_REFERENCE: await saved('reference.jsonl', labelled(30, 2)),
  });
  await until('two runs', async () => (await pipeline.states())[1] === 'unchanged');
  const [{ state, report }] = await pipeline.sql('select * from keytruss.retrainings order by id limit 1');
  expect(state).toBe('held');
  expect(report.comparisons).toMatchObject([{ on: 'held-out' }, { on: 'reference', candidate: { documents: 30 } }]);

  await pipeline.succeed('models', 'promote', report.modelId);
  await until('rescored results', async () =>
    [...(await pipeline.results()).values()].some(({ model }) => model === report.modelId),
  );
});

it('says why it cannot train, and refuses a bad schedule or a missing server at the start', async () => {
  const pipeline = await useMiningPipeline();
  pipeline.start('graphlet-miner');
  expect(await pipeline.keytruss(['retrain'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('too few labels'),
  });
  for (const flags of [
    ['--retrain-cron', '0 25 * * *'],
    ['--retrain-cron', '@daily', '--retrain-timezone', 'Mars'],
  ]) {
    const refusal = { status: 2, stderr: expect.stringContaining('cannot retrain at') };
    expect(await pipeline.keytruss(['run', 'graphlet-miner', ...flags])).toMatchObject(refusal);
  }
  const withoutKafka = { KEYTRUSS_SEARCH_URL: 'opensearch+http://unused.invalid/index', KEYTRUSS_KAFKA_BROKERS: '' };
  expect((await pipeline.keytruss(['run', 'graphlet-miner'], withoutKafka)).stderr).toContain('BROKERS must be set');
});
