import { KeywordError } from '@keytruss/core';
import { leftBehind, type SearchOptions, type SweepTarget, sweep } from '@keytruss/pipeline';
import { streamOutput } from '@keytruss/pipeline/embedded';
import { standardMessage } from '@keytruss/pipeline/stream';
import { formatCount } from '../progress.ts';

type Flags = SearchOptions & { to?: string; confirm?: number };
type Use = (target: SweepTarget) => Promise<void>;

async function withIndex(url: string, flags: Flags, use: Use): Promise<void> {
  const { openSearchSink } = await import('@keytruss/adapters/search');
  // A preview changes nothing, and so doesn't create an index whose name was mistyped.
  const sink = await openSearchSink(url, flags, { dryRun: flags.confirm ? undefined : () => {} });
  try {
    await use({
      idsWithin: (range) => sink.idsWithin(range),
      async remove(deletions) {
        const [refusal] = (await sink.write(deletions)).refused;
        if (refusal) throw new KeywordError('CONFLICT', `the index refused to delete ${refusal.id}: ${refusal.reason}`);
      },
    });
  } finally {
    await sink.close();
  }
}

/** The deletions go to the documents topic like any others, and from there to the keywords topic and the index. */
async function withPipeline(use: Use): Promise<void> {
  const { readConfig, withConnections } = await import('@keytruss/adapters/service');
  const { storedIdsWithin } = await import('@keytruss/adapters/postgres');
  const config = readConfig(process.env);
  await withConnections(config, async (connections) => {
    const [database, kafka] = await Promise.all([connections.database(), connections.kafka()]);
    const write = kafka.writer(config.documentsTopic);
    await use({
      idsWithin: (range) => storedIdsWithin(database, range),
      async remove(deletions) {
        await write(deletions.map(standardMessage));
      },
    });
  });
}

async function preview(target: SweepTarget, year: number): Promise<string> {
  const output = streamOutput(process.stdout);
  let count = 0;
  for await (const id of leftBehind(target, year)) {
    await output.write([`${id}\n`]);
    count++;
  }
  if (count === 0) return 'no record is left behind';
  return `${formatCount(count)} left behind; if the whole baseline is loaded, remove them with --confirm ${count}`;
}

export function runSweep(year: number, flags: Flags): Promise<void> {
  const { to, confirm } = flags;
  const use: Use = async (target) => {
    if (confirm) await sweep(target, year, confirm);
    process.stderr.write(`${confirm ? `${formatCount(confirm)} removed` : await preview(target, year)}\n`);
  };
  return to ? withIndex(to, flags, use) : withPipeline(use);
}
