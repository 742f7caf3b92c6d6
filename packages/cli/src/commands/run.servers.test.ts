import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadModel } from '@keytruss/pipeline';
import { expect, it, onTestFinished } from 'vitest';
import { abstract, abstracts, extracted } from '../../../../infra/testing/fixtures.ts';
import { runKeytruss, until } from '../../../../infra/testing/processes.ts';
import { usePipeline } from '../../../../infra/testing/use-pipeline.ts';

const anyRevision = expect.any(Number);

it('gives what extract gives for the newest input of each id, and sets bad messages aside', async () => {
  const pipeline = await usePipeline({ KEYTRUSS_TOP: '4' });
  const services = ['ingest', 'graph-worker', 'scorer'].map((name) => pipeline.start(name));
  const unchanged = [
    ...abstracts(20),
    { ...abstract('meta'), meta: { year: 2021, odd: 'a\0b' } },
    { id: 'empty', text: '' },
    { id: 'long', text: abstract('long').text.repeat(17_000) },
    {
      id: 'nul',
      text: 'Retinal detachment\0follows ocular trauma. Retinal detachment \ud83d repair restores sight after ocular trauma 👁 in most eyes.',
    },
  ];
  const bad = [
    'broken\t{"id": "broken", ',
    'untitled\t{"id":"untitled"}',
    'nul-id\t{"id":"a\\u0000b","text":"x"}',
    `huge\t${JSON.stringify({ id: 'huge', text: 'word '.repeat(500_000) })}`,
  ];
  const ids = ['updated', 'deleted', 'returned', 'versioned', 'buried'];
  const first = ids.map((id) => ({ ...abstract(id, 1), version: 5 }));
  const later = Object.fromEntries(ids.map((id) => [id, abstract(id, 2)]));
  await pipeline.produce([...bad, ...unchanged, ...first, 'keyed\t{"text":"Septic shock needs fluids."}']);
  await pipeline.idle();
  await pipeline.produce([
    ...unchanged,
    later.updated,
    'deleted\t',
    'returned\t',
    later.returned,
    { ...later.versioned, version: 4 },
    { id: 'buried', deleted: true, version: 7 },
    { ...later.buried, version: 6 },
  ]);
  await pipeline.idle();

  const options = { KEYTRUSS_TOP: '4' };
  const once = [...unchanged, abstract('versioned', 1), { id: 'keyed', text: 'Septic shock needs fluids.' }];
  expect(await pipeline.results()).toEqual(
    new Map([
      ...(await extracted(once, 1, options)),
      ...(await extracted([later.updated, later.returned], anyRevision, options)),
      ['deleted', null],
      ['buried', null],
    ]),
  );
  const records = await pipeline.read(pipeline.config.keywordsTopic);
  expect(records.filter(({ key }) => key === 'deleted').map(({ headers }) => headers.revision)).toEqual(['1', '2']);
  expect(records.filter(({ key }) => key === 'd0')).toHaveLength(1);
  const inputs = await pipeline.read(pipeline.config.documentsTopic);
  const partitionOf = new Map(inputs.map(({ key, partition }) => [key, partition]));
  expect(records.filter(({ key, partition }) => partitionOf.get(key) !== partition)).toEqual([]);
  expect(
    await pipeline.sql(`select content::jsonb ->> 'text' as text from keytruss.documents where id = 'nul'`),
  ).toEqual([{ text: expect.stringMatching(/detachment\uFFFDfollows.* \uFFFD repair.*👁/) }]);

  const letters = await pipeline.read(pipeline.config.deadLettersTopic);
  expect(letters.map(({ key, value }) => `${key}\t${value}`).sort()).toEqual(bad.toSorted());
  expect(letters.find(({ key }) => key === 'huge').headers).toMatchObject({
    code: 'RECORD_TOO_LARGE',
    reason: expect.stringContaining('record huge is too large'),
  });

  for (const service of services) {
    expect((await service.get('/healthz')).status).toBe(200);
    expect((await service.get('/readyz')).status).toBe(200);
  }
  expect((await services[0].get('/metrics')).text).toContain('keytruss_ingest_lag 0');
  expect((await services[2].get('/metrics')).text).toContain('keytruss_dead_letters 4');
  expect(await Promise.all(services.map((service) => service.stop()))).toEqual([0, 0, 0]);
});

it('publishes files, shows its status, and replays dead letters without overwriting newer documents', async () => {
  const pipeline = await usePipeline();
  const { text } = abstract('late');
  await pipeline.produce(['late', 'overtaken'].map((id) => ({ id, body: text })));
  pipeline.start('all');
  await pipeline.idle();

  const lines = [abstract('overtaken', 3), { id: 'gone', deleted: true }, { text: 'No id.' }];
  const published = await pipeline.keytruss(['publish', '-'], {}, lines.map((line) => JSON.stringify(line)).join('\n'));
  expect(published).toMatchObject({ status: 3, stderr: expect.stringContaining('1 published, 1 deleted, 1 rejected') });
  await pipeline.idle();
  const status = JSON.parse((await pipeline.keytruss(['status', '--json'])).stdout);
  expect(status).toMatchObject({ idle: true, lag: { ingest: 0 }, backlog: { documents: 0 }, deadLetters: 2 });

  const replay = await pipeline.keytruss(['dead-letters', 'replay', '--all', '--text-field', 'body']);
  expect(replay).toMatchObject({ status: 3, stderr: expect.stringMatching(/same or newer\n1 replayed/) });
  await pipeline.idle();
  expect(await pipeline.results()).toEqual(
    new Map([...(await extracted([{ id: 'late', text }, abstract('overtaken', 3)])), ['gone', null]]),
  );
  const kept = JSON.parse((await pipeline.keytruss(['dead-letters', '--json'])).stdout);
  expect(kept).toMatchObject({ key: 'overtaken', value: JSON.stringify({ id: 'overtaken', body: text }) });
  expect((await pipeline.keytruss(['dead-letters', 'drop', String(kept.number)])).status).toBe(0);
  expect((await pipeline.status()).deadLetters).toBe(0);
});

it('follows the active model without a restart, and scores a batch with the model that analysed it', async () => {
  const pipeline = await usePipeline();
  const folder = await mkdtemp(join(tmpdir(), 'keytruss-model-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const path = join(folder, 'trained.model');
  const labelled = abstracts(300).map(({ id, title, text }) =>
    JSON.stringify({ id, title, text: `${text} Site ${id}.`, keywords: title.split(' after ') }),
  );
  await writeFile(join(folder, 'labelled.jsonl'), labelled.join('\n'));
  expect(await pipeline.keytruss(['train', join(folder, 'labelled.jsonl'), '--out', path])).toMatchObject({
    status: 0,
  });

  pipeline.start('ingest');
  pipeline.start('graph-worker');
  await pipeline.produce([abstract('before')]);
  await until(
    'a pin',
    async () => (await pipeline.sql('select from keytruss.batches where model_id is not null')).length,
  );
  const { id } = await loadModel(path);
  await pipeline.keytruss(['models', 'import', path, '--promote']);
  await pipeline.produce([abstract('after')]);
  pipeline.start('scorer');
  await pipeline.idle();
  const results = await pipeline.results();
  expect(results.get('after').model).toBe(id);
  expect(results).toEqual(
    new Map([
      ...(await extracted([abstract('before')])),
      ...(await extracted([abstract('after')], 1, { KEYTRUSS_MODEL: path })),
    ]),
  );
});

it('pauses ingest, within its group, while the scorer is away', async () => {
  const pipeline = await usePipeline({
    KEYTRUSS_MAX_BACKLOG: '10',
    KEYTRUSS_LEASE_SECONDS: '2',
    KEYTRUSS_PARTITIONS: '1',
  });
  await pipeline.produce(abstracts(10, 'early'));
  const ingest = pipeline.start('ingest');
  pipeline.start('graph-worker');
  await until('a full backlog', async () => (await pipeline.status()).backlog.documents === 10);
  await pipeline.produce(abstracts(50, 'late'));
  await new Promise((resolve) => setTimeout(resolve, 3000));
  expect(await pipeline.status()).toMatchObject({ lag: { ingest: 50 }, backlog: { documents: 10 } });
  pipeline.start('scorer');
  await pipeline.idle();
  expect((await pipeline.results()).size).toBe(60);
  expect(ingest.lines.filter((line) => line.includes('joined the group'))).toHaveLength(1);
});

it('counts a batch of few documents as 200 towards the backlog', async () => {
  const pipeline = await usePipeline({ KEYTRUSS_MAX_BACKLOG: '200' });
  pipeline.start('ingest');
  await pipeline.produce([abstract('stored')]);
  await until('a batch', async () => (await pipeline.status()).lag.ingest === 0);
  await pipeline.produce([abstract('held')]);
  await new Promise((resolve) => setTimeout(resolve, 1000));
  expect(await pipeline.status()).toMatchObject({ lag: { ingest: 1 }, backlog: { documents: 1 } });
});

it('maps fields once, when publish, ingest and a replay are all told to', async () => {
  const pipeline = await usePipeline({ KEYTRUSS_TEXT_FIELD: 'body' });
  const shaped = (id) => ({ id, title: 'A cohort', body: abstract(id).text });
  const large = 'replayed'.repeat(50);
  await pipeline.keytruss(
    ['publish', '-'],
    {},
    ['published', large].map((id) => JSON.stringify(shaped(id))).join('\n'),
  );
  await pipeline.produce([shaped('produced')]);
  pipeline.start('all', { KEYTRUSS_MAX_RECORD_BYTES: '400' });
  await pipeline.idle();
  expect((await pipeline.keytruss(['dead-letters', 'replay', '--all'])).stderr).toBe('1 replayed\n');
  await pipeline.idle();
  const documents = ['published', 'produced', large].map((id) => ({ ...abstract(id), title: 'A cohort' }));
  expect(await pipeline.results()).toEqual(await extracted(documents));
});

it("refuses another pipeline's database", async () => {
  const pipeline = await usePipeline({ KEYTRUSS_METRICS_PORT: '0' });
  await pipeline.sql(`insert into keytruss.owner (keywords_topic) values ('theirs')`);
  expect(await pipeline.keytruss(['run', 'ingest'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('belongs to the pipeline that writes theirs'),
  });
});

it('refuses to export a model into a folder that is not there', async () => {
  expect(await runKeytruss(['models', 'export', '--out', 'missing/my.model'], {})).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('there is no folder missing'),
  });
});

it('refuses to start without a server, naming its variable', async () => {
  expect(await runKeytruss(['run', 'ingest'], { KEYTRUSS_METRICS_PORT: '0' })).toMatchObject({
    status: 2,
    stderr: 'keytruss: KEYTRUSS_KAFKA_BROKERS must be set\n',
  });
});
