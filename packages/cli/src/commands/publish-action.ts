import { readConfig, withConnections } from '@keytruss/adapters/service';
import { isDeletion } from '@keytruss/core';
import { readRecords } from '@keytruss/formats';
import { persist, standardMessage } from '@keytruss/pipeline/stream';
import type { OptionValues } from 'commander';
import { EXIT } from '../exit.ts';
import { formatCount, formatDuration, Progress } from '../progress.ts';
import { readerOptions } from '../reader-options.ts';

/** Long enough for a broker to restart. */
const OUTAGE_MS = 120_000;

export async function publish(paths: string[], flags: OptionValues): Promise<void> {
  const options = { ...readerOptions(flags), requireIds: !flags.pathIds };
  const config = readConfig(process.env);
  await withConnections(config, async (connections) => {
    const write = (await connections.kafka()).writer(config.documentsTopic);
    const progress = new Progress();
    const noteRetry = (error: unknown): void => progress.note(`Kafka failed, trying again: ${String(error)}`);
    const counts = { published: 0, deleted: 0, rejected: 0 };
    try {
      for await (const { entries, rejections, parsed, progress: share } of readRecords(paths, options)) {
        const messages = entries.map(({ record }) => ({ ...standardMessage(record), record }));
        const tooLarge = new Set(await persist(() => write(messages), AbortSignal.timeout(OUTAGE_MS), noteRetry));
        for (const message of messages) {
          if (tooLarge.has(message))
            progress.note(`record ${message.record.id} is too large for ${config.documentsTopic}`);
          else counts[isDeletion(message.record) ? 'deleted' : 'published']++;
        }
        for (const rejection of rejections) progress.reject(rejection);
        counts.rejected += rejections.length + tooLarge.size;
        progress.advance(parsed, share);
      }
    } finally {
      const summary = Object.entries(counts).map(([name, count]) => `${formatCount(count)} ${name}`);
      progress.note(`${summary.join(', ')} in ${formatDuration(progress.seconds)}`);
    }
    if (counts.rejected > 0) process.exitCode = EXIT.rejected;
  });
}
