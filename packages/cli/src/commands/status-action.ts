import { readConfig, readStatus, type Status, withConnections } from '@keytruss/adapters/service';
import { formatCount, formatDuration } from '../progress.ts';

function describe({ idle, lag, backlog, deadLetters, activeModel }: Status): string {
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
  };
  return Object.entries(rows)
    .map(([name, value]) => `${name.padEnd(16)}${value}`)
    .join('\n');
}

export async function showStatus({ json }: { json?: boolean }): Promise<void> {
  const config = readConfig(process.env);
  const withIndexer = process.env.KEYTRUSS_SEARCH_URL !== undefined;
  const status = await withConnections(config, (connections) => readStatus(connections, config, withIndexer));
  process.stdout.write(`${json ? JSON.stringify(status) : describe(status)}\n`);
}
