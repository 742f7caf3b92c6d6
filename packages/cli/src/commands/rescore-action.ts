import { setTimeout as sleep } from 'node:timers/promises';
import { createRescoringStore } from '@keytruss/adapters/postgres';
import { advanceRescoring, readConfig, withConnections } from '@keytruss/adapters/service';
import type { OptionValues } from 'commander';
import { formatCount, formatDuration, Progress } from '../progress.ts';

const POLL_MS = 250;
const PATIENCE_SECONDS = 30;

export function rescore({ all = false, json }: OptionValues): Promise<void> {
  const config = readConfig(process.env);
  const withIndexer = process.env.KEYTRUSS_SEARCH_URL !== undefined;
  return withConnections(config, async (connections) => {
    await createRescoringStore(await connections.database()).begin(all);
    const progress = new Progress();
    let shown = { checked: 0, seconds: 0 };
    for (; ; await sleep(POLL_MS)) {
      const latest = await advanceRescoring(connections, config, withIndexer);
      if (latest === undefined) return;
      const { modelId, checked, republished, done } = latest;
      if (done) {
        const counts = `${formatCount(checked)} documents checked, ${formatCount(republished)} republished`;
        progress.note(`${counts}, in ${formatDuration(progress.seconds)}`);
        if (json) process.stdout.write(`${JSON.stringify({ modelId, checked, republished })}\n`);
        return;
      }
      const isStuck = progress.seconds - shown.seconds > PATIENCE_SECONDS;
      if (checked !== shown.checked) progress.advance(checked - shown.checked);
      else if (isStuck) progress.note('waiting: live traffic goes first, or a service is down; see keytruss status');
      else continue;
      shown = { checked, seconds: progress.seconds };
    }
  });
}
