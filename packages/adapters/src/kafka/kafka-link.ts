import { repeat, type TopicWriter } from '@keytruss/pipeline/stream';
import kafkajs from 'kafkajs';
import type { Logger } from 'pino';
import type { PipelineConfig } from '../config.ts';
import { rootCause } from '../failures.ts';
import { createClient } from './client.ts';
import { type ConsumeOptions, runSession } from './consume.ts';
import { createTopicWriter } from './topic-writer.ts';
import { createMissingTopics, lagOf } from './topics.ts';

/** All that the rest of the code knows of Kafka. */
export interface KafkaLink {
  writer(topic: string): TopicWriter;
  /** Consumes, through any outage, until the signal. A new group starts at the earliest. */
  consume(options: ConsumeOptions): Promise<void>;
  lag(group: string, topic: string): Promise<number>;
  /** The records ever written to a topic: the sum of its end offsets. */
  written(topic: string): Promise<number>;
  ping(): Promise<unknown>;
  close(): Promise<unknown>;
}

/** Connects, and creates the topics that are missing. */
export async function openKafka(config: PipelineConfig, log: Logger): Promise<KafkaLink> {
  const client = createClient(config, log);
  const admin = client.admin();
  const producer = client.producer({
    allowAutoTopicCreation: false,
    createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
  });
  const close = (): Promise<unknown> => Promise.all([producer.disconnect(), admin.disconnect()]);
  try {
    await admin.connect();
    await createMissingTopics(admin, config);
    await producer.connect();
  } catch (error) {
    await close();
    throw error;
  }

  return {
    writer: (topic) =>
      createTopicWriter(async (messages) => {
        try {
          await producer.send({ topic, messages });
        } catch (error) {
          if (rootCause(error).type !== 'UNKNOWN_TOPIC_OR_PARTITION') throw error;
          await createMissingTopics(admin, config);
          await producer.send({ topic, messages });
        }
      }),

    consume: (options) =>
      repeat(
        async () => {
          await createMissingTopics(admin, config);
          await runSession({ client, admin, log, sessionTimeoutMs: config.leaseSeconds * 1000 }, options);
        },
        0,
        options.signal,
        (err) => log.warn({ err, group: options.group }, 'the consumer starts again'),
      ),

    lag: (group, topic) => lagOf(admin, group, topic),
    written: async (topic) => (await admin.fetchTopicOffsets(topic)).reduce((sum, { high }) => sum + Number(high), 0),
    ping: () => admin.describeCluster(),
    close,
  };
}
