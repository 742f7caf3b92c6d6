import type { PipelineConfig } from '../config.ts';

export type ConsumerName = 'ingest' | 'watcher' | 'indexer';

/** The topic that one of our consumers reads, and its group. */
export function subscriptionOf(config: PipelineConfig, consumer: ConsumerName): { topic: string; group: string } {
  const topic = consumer === 'ingest' ? config.documentsTopic : config.keywordsTopic;
  return { topic, group: `${config.group}.${consumer}` };
}
