import type { Admin } from 'kafkajs';
import type { PipelineConfig } from '../config.ts';

/** Room for the largest record, and for one somewhat larger to be refused by name. */
const MAX_MESSAGE_BYTES = 8 * 1024 * 1024;
const DAY_MS = 86_400_000;

/** Creates those of our topics that are missing. Existing ones are left as they are. */
export async function createMissingTopics(admin: Admin, config: PipelineConfig): Promise<void> {
  const wanted: [string, number, Record<string, string | number>][] = [
    // Kafka would delete old records whether or not they had been read.
    [config.documentsTopic, config.partitions, { 'retention.ms': -1 }],
    // The watcher must read a record before compaction can remove it.
    [config.keywordsTopic, config.partitions, { 'cleanup.policy': 'compact', 'min.compaction.lag.ms': DAY_MS }],
    [config.deadLettersTopic, 1, {}],
  ];
  const existing = await admin.listTopics();
  const topics = wanted
    .filter(([topic]) => !existing.includes(topic))
    .map(([topic, numPartitions, settings]) => ({
      topic,
      numPartitions,
      configEntries: Object.entries({ 'max.message.bytes': MAX_MESSAGE_BYTES, ...settings }).map(([name, value]) => ({
        name,
        value: String(value),
      })),
    }));
  // kafkajs's wait for leaders fails under KRaft. Producers and consumers retry until there is one.
  if (topics.length > 0) await admin.createTopics({ topics, waitForLeaders: false });
}

/** The records of a topic that a group has yet to commit. */
export async function lagOf(admin: Admin, groupId: string, topic: string): Promise<number> {
  const [{ partitions }] = await admin.fetchOffsets({ groupId, topics: [topic] });
  const committed = new Map(partitions.map(({ partition, offset }) => [partition, Number(offset)]));
  return (await admin.fetchTopicOffsets(topic)).reduce(
    (sum, { partition, low, high }) =>
      sum + Math.max(0, Number(high) - Math.max(Number(low), committed.get(partition) ?? 0)),
    0,
  );
}
