import { availableParallelism } from 'node:os';
import type { Service } from '@keytruss/adapters/service';
import type { MinerOptions } from '@keytruss/graphlet-miner';
import { Argument, type Command, type OptionValues } from 'commander';
import { defineCommand } from '../define-command.ts';
import { EXIT } from '../exit.ts';
import { addExtractionOptions, extractionOptions, threadsOption } from '../extraction-options.ts';
import { addMinerOptions } from '../miner-options.ts';
import { addRecordOptions, readerOptions } from '../reader-options.ts';
import { addSearchFlags, searchUrlOption } from '../search-flags.ts';
import { trainingOptions } from '../training-options.ts';

const threadsOf = (flags: OptionValues): number => flags.threads ?? availableParallelism();

/** Each loads its service, and gives it the options that it takes. */
const SERVICES: Record<string, (flags: OptionValues) => Promise<Service>> = {
  ingest: async (flags) => (await import('@keytruss/ingest')).ingest(readerOptions(flags)),
  'graph-worker': async (flags) =>
    (await import('@keytruss/graph-worker')).graphWorker(extractionOptions(flags), threadsOf(flags)),
  'graphlet-miner': async (flags) =>
    (await import('@keytruss/graphlet-miner')).graphletMiner(flags as MinerOptions, trainingOptions(flags)),
  scorer: async (flags) => (await import('@keytruss/scorer')).scorer(threadsOf(flags)),
  indexer: async (flags) => (await import('@keytruss/indexer')).indexer(flags.searchUrl, flags),
};

async function run(choice: string, flags: OptionValues): Promise<void> {
  const stop = new AbortController();
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => stop.abort());
  const { readConfig, runServices } = await import('@keytruss/adapters/service');
  const config = readConfig(process.env);
  const all = Object.keys(SERVICES).filter((name) => name !== 'indexer' || flags.searchUrl);
  const names = choice === 'all' ? all : [choice];
  const services = await Promise.all(names.map(async (name) => [name, await SERVICES[name](flags)]));
  await runServices(Object.fromEntries(services), config, stop.signal);
  // A drain that ran out of time has left connections open.
  process.exit(EXIT.done);
}

export function registerRun(program: Command): void {
  const command = defineCommand(program, 'run', 'run a service of the pipeline, or all of them', [
    'run all',
    'run graph-worker --top 5',
  ])
    .addArgument(new Argument('<service>').choices([...Object.keys(SERVICES), 'all']))
    .addOption(threadsOption())
    .action(run);
  addSearchFlags(addRecordOptions(addMinerOptions(addExtractionOptions(command))).addOption(searchUrlOption()));
}
