import type { PipelineConfig } from '../config.ts';
import { createRescoringStore, type Rescoring } from '../postgres/index.ts';
import type { Connections } from './connections.ts';
import { subscriptionOf } from './groups.ts';

const MAX_INDEXER_LAG = 5000;

/**
 * Carries on the rescoring that is under way, if one is. The queues put live batches first. The keywords topic has no
 * such priority, so nothing is added while an indexer is behind.
 */
export async function advanceRescoring(
  connections: Connections,
  config: PipelineConfig,
  withIndexer: boolean,
): Promise<Rescoring | undefined> {
  const store = createRescoringStore(await connections.database());
  const latest = await store.read();
  if (latest === undefined || latest.done) return latest;
  const { group, topic } = subscriptionOf(config, 'indexer');
  const lag = withIndexer ? await (await connections.kafka()).lag(group, topic) : 0;
  if (lag <= MAX_INDEXER_LAG) await store.advance();
  return latest;
}
