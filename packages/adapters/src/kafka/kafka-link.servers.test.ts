import { randomBytes } from 'node:crypto';
import { createRequire } from 'node:module';
import { Kafka, logLevel, Partitioners } from 'kafkajs';
import { expect, it, onTestFinished, vi } from 'vitest';
import { abstracts } from '../../../../infra/testing/fixtures.ts';
import { until } from '../../../../infra/testing/processes.ts';
import { usePipeline } from '../../../../infra/testing/use-pipeline.ts';

const clientOf = (pipeline) =>
  new Kafka({ brokers: [pipeline.env.KEYTRUSS_KAFKA_BROKERS], logLevel: logLevel.NOTHING });

/** What a new group reads of the documents topic, up to its end. */
async function consumeAll({ connections, config }) {
  const kafka = await connections.kafka();
  const subscription = { topic: config.documentsTopic, group: config.group };
  const stop = new AbortController();
  const read = [];
  const handle = async (messages) => void read.push(...messages.map(({ value }) => String(value)));
  const consuming = kafka.consume({ ...subscription, lingerMs: 20, signal: stop.signal, handle });
  await until('no lag', async () => (await kafka.lag(subscription.group, subscription.topic)) === 0, 20);
  stop.abort();
  await consuming;
  return read;
}

it.each(['gzip', 'snappy', 'lz4', 'zstd'])('reads what kcat compressed with %s', async (codec) => {
  const pipeline = await usePipeline({ KEYTRUSS_PARTITIONS: '1' });
  const documents = abstracts(2000);
  const { stderr } = await pipeline.produce(documents, ['-z', codec, '-d', 'msg']);
  // kcat silently sends plain batches to a broker that it believes to lack the codec.
  expect(stderr).toContain(`, ${codec})`);
  expect(await consumeAll(pipeline)).toEqual(documents.map((document) => JSON.stringify(document)));
});

it('reads committed transactions and not aborted ones, however they interleave', async () => {
  const pipeline = await usePipeline({ KEYTRUSS_PARTITIONS: '1' });
  const topic = pipeline.config.documentsTopic;
  const [outer, inner, kept] = await Promise.all(
    ['outer', 'inner', 'kept'].map(async (name) => {
      const options = { transactionalId: `${topic}.${name}`, createPartitioner: Partitioners.DefaultPartitioner };
      const producer = clientOf(pipeline).producer(options);
      onTestFinished(() => producer.disconnect());
      await producer.connect();
      return producer.transaction();
    }),
  );
  const send = (transaction, value) => transaction.send({ topic, messages: [{ value }] });
  await send(outer, 'aborted, and begun first');
  await send(kept, 'committed');
  await send(inner, 'aborted, and ended first');
  await inner.abort();
  await send(outer, 'aborted too');
  await kept.commit();
  await outer.abort();
  await pipeline.produce(['key\tfrom kcat'], ['-X', `transactional.id=${topic}`]);
  expect(await consumeAll(pipeline)).toEqual(['committed', 'from kcat']);
});

it("fits its writes to a topic's limit, and keeps a dead letter that is too large for it", async () => {
  const pipeline = await usePipeline();
  const { keywordsTopic, deadLettersTopic } = pipeline.config;
  const admin = clientOf(pipeline).admin();
  onTestFinished(() => admin.disconnect());
  await admin.deleteTopics({ topics: [keywordsTopic, deadLettersTopic] });
  const configEntries = [{ name: 'max.message.bytes', value: '20000' }];
  const topics = [keywordsTopic, deadLettersTopic].map((topic) => ({ topic, numPartitions: 1, configEntries }));
  await admin.createTopics({ topics, waitForLeaders: false });

  const filler = randomBytes(15_000).toString('hex');
  const bulky = { id: 'bulky', text: 'Septic shock.', meta: { filler } };
  await pipeline.produce([...abstracts(300), bulky, `bad\t${filler}`]);
  pipeline.start('all');
  await pipeline.idle();
  expect(await pipeline.read(keywordsTopic)).toHaveLength(300);
  const notices = await pipeline.read(deadLettersTopic);
  expect(notices.map(({ headers }) => [headers.stage, 'omitted' in headers])).toEqual([
    ['ingest', true],
    ['scorer', true],
  ]);
  const letters = (await pipeline.keytruss(['dead-letters', '--json'])).stdout.trim().split('\n');
  expect(letters.map((line) => JSON.parse(line).value)).toEqual([filler, JSON.stringify(bulky)]);
});

it.each([
  ['a leader that has moved', 6],
  ['a leader being elected', 5],
  ['a leader that is catching up', 78],
])('tells the lag in spite of %s', async (_fault, code) => {
  const pipeline = await usePipeline({ KEYTRUSS_PARTITIONS: '1' });
  const { group, documentsTopic } = pipeline.config;
  const kafka = await pipeline.connections.kafka();
  await pipeline.produce(abstracts(3));
  expect(await kafka.written(documentsTopic)).toBe(3);

  // The broker refuses until the client has asked again who leads.
  const require = createRequire(import.meta.url);
  const { prototype } = require('kafkajs/src/broker');
  const refusal = require('kafkajs/src/protocol/error').createErrorFromCode(code);
  const listOffsets = vi.spyOn(prototype, 'listOffsets');
  const metadata = vi.spyOn(prototype, 'metadata');
  onTestFinished(() => void vi.restoreAllMocks());
  listOffsets.mockImplementation(function refuse(request) {
    if (listOffsets.mock.calls.length === 1) metadata.mockClear();
    if (metadata.mock.calls.length === 0) return Promise.reject(refusal);
    listOffsets.mockRestore();
    return prototype.listOffsets.call(this, request);
  });
  expect(await kafka.lag(group, documentsTopic)).toBe(3);
});
