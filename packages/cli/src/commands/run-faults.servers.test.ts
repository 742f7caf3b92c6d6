import { packageFile } from '@keytruss/pipeline';
import { Kafka, logLevel } from 'kafkajs';
import { expect, inject, it, onTestFinished } from 'vitest';
import { redis } from '../../../../infra/servers/redis.ts';
import { killServer, restartServer } from '../../../../infra/servers/servers.ts';
import { abstract, abstracts, extracted } from '../../../../infra/testing/fixtures.ts';
import { until } from '../../../../infra/testing/processes.ts';
import { usePipeline } from '../../../../infra/testing/use-pipeline.ts';

const anyRevision = expect.any(Number);

it('sets aside a document that kills or hangs a worker, and publishes the rest of its batch', async () => {
  const pipeline = await usePipeline({ KEYTRUSS_DOCUMENT_TIMEOUT_SECONDS: '2' });
  const good = abstracts(20);
  const poison = ['CRASH', 'HANG'].map((kind) => ({ id: kind, text: `Iron deficiency. POISON-${kind}` }));
  await pipeline.produce([...good, ...poison]);
  const poisoned = pipeline.start('all', { NODE_OPTIONS: `--require "${packageFile('infra/testing/poison.cjs')}"` });
  await pipeline.idle();
  expect(await pipeline.results()).toEqual(await extracted(good));
  const letters = await pipeline.read(pipeline.config.deadLettersTopic);
  expect(Object.fromEntries(letters.map(({ key, headers }) => [key, headers.reason]))).toEqual({
    CRASH: expect.stringContaining('SIGKILL'),
    HANG: expect.stringContaining('over 2 s'),
  });

  // An update that cannot be processed must not leave the keywords of the text that it replaced.
  await pipeline.produce([{ ...poison[0], id: good[0].id }]);
  await pipeline.idle();
  expect((await pipeline.results()).get(good[0].id)).toMatchObject({ keywords: [], warnings: ['dead-lettered'] });
  await pipeline.produce([good[0]]);

  await poisoned.stop();
  pipeline.start('all');
  expect((await pipeline.keytruss(['dead-letters', 'replay', '--all'])).status).toBe(0);
  await pipeline.idle();
  expect(await pipeline.results()).toEqual(await extracted([...good, ...poison], anyRevision));
});

it('lets nothing through from an ingest that wakes after losing its partition', async () => {
  const pipeline = await usePipeline({ KEYTRUSS_LEASE_SECONDS: '2', KEYTRUSS_PARTITIONS: '1' });
  // With room for one document, it stores the first, and then holds the second when it freezes.
  const frozen = pipeline.start('ingest', { KEYTRUSS_MAX_BACKLOG: '1' });
  await pipeline.produce([abstract('a', 1)]);
  await until('the first version', async () => (await pipeline.status()).lag.ingest === 0);
  await pipeline.produce([abstract('a', 2)]);
  await new Promise((resolve) => setTimeout(resolve, 500));
  frozen.child.kill('SIGSTOP');

  await pipeline.produce([abstract('a', 3)]);
  pipeline.start('all');
  await pipeline.idle();
  const before = await pipeline.results();
  frozen.child.kill('SIGCONT');
  await until('it to rejoin', () => frozen.lines.filter((line) => line.includes('joined the group')).length > 1);
  await pipeline.idle();
  expect(await pipeline.results()).toEqual(before);
  expect(before).toEqual(await extracted([abstract('a', 3)], anyRevision));
});

it('reads a recreated topic from its start, even if it was paused all the while', async () => {
  const pipeline = await usePipeline({ KEYTRUSS_MAX_BACKLOG: '1', KEYTRUSS_PARTITIONS: '1' });
  pipeline.start('ingest');
  await pipeline.produce(abstracts(3, 'stored'));
  await until('a full backlog', async () => (await pipeline.status()).lag.ingest === 0);
  await pipeline.produce(abstracts(3, 'held'));
  await new Promise((resolve) => setTimeout(resolve, 2000));

  const admin = new Kafka({ brokers: [pipeline.env.KEYTRUSS_KAFKA_BROKERS], logLevel: logLevel.NOTHING }).admin();
  onTestFinished(() => admin.disconnect());
  const topic = pipeline.config.documentsTopic;
  await admin.deleteTopics({ topics: [topic] });
  await admin.createTopics({ topics: [{ topic, numPartitions: 1 }], waitForLeaders: false });
  await pipeline.produce(abstracts(10, 'new'));
  pipeline.start('graph-worker');
  pipeline.start('scorer');
  await pipeline.idle();
  expect([...(await pipeline.results()).keys()].filter((id) => id.startsWith('new'))).toHaveLength(10);
});

it('is not ready while a server is down at its start, and waits for it', async () => {
  const pipeline = await usePipeline();
  const server = inject('servers').find(({ name }) => name === redis.name);
  await killServer(server);
  const service = pipeline.start('all');
  const readiness = await service.get('/readyz').finally(() => restartServer(redis, server));
  expect(readiness.status).toBe(503);
  await until('readiness', async () => (await service.get('/readyz')).status === 200);
});
