import { readConfig, readStatus, type Status, withConnections } from '@keytruss/adapters/service';
import type { Retraining } from '@keytruss/pipeline/learning';
import { printable } from '@keytruss/pipeline/printable';
import { formatCount, formatDuration } from '../progress.ts';

function describeRetraining({ id, state, step, finishedAt, reason }: Retraining): string {
  if (finishedAt === null) return `run ${id}, ${state}: ${step}`;
  return `run ${id}, ${state} ${formatDuration((Date.now() - finishedAt.getTime()) / 1000)} ago: ${reason}`;
}

function describe({ idle, lag, backlog, deadLetters, activeModel, pinned, lastRetraining }: Status): string {
  const lags = Object.entries(lag).map(([consumer, records]) => `${consumer} ${formatCount(records)}`);
  const oldest = backlog.batches > 0 ? `, the oldest for ${formatDuration(backlog.oldestSeconds)}` : '';
  const rows = {
    state: idle ? 'idle' : 'work is waiting',
    lag: lags.join(', '),
    backlog: `${formatCount(backlog.documents)} documents${oldest}`,
    'dead letters': formatCount(deadLetters),
    'active model': activeModel
      ? `${activeModel.id}, ${formatDuration(activeModel.ageSeconds)} old`
      : 'none promoted: graph-workers use their own model file',
    ...(pinned && { pinned: 'by a rollback, until keytruss models unpin' }),
    'last retraining': lastRetraining ? printable(describeRetraining(lastRetraining)) : 'none',
  };
  return Object.entries(rows)
    .map(([name, value]) => `${name.padEnd(17)}${value}`)
    .join('\n');
}

export async function showStatus({ json }: { json?: boolean }): Promise<void> {
  const config = readConfig(process.env);
  const withIndexer = process.env.KEYTRUSS_SEARCH_URL !== undefined;
  const status = await withConnections(config, (connections) => readStatus(connections, config, withIndexer));
  process.stdout.write(`${json ? JSON.stringify(status) : describe(status)}\n`);
}
