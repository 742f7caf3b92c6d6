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
import { planThreads } from '../worker-threads.ts';

/** Each loads its service, and gives it the options that it takes. */
const SERVICES: Record<string, (flags: OptionValues, threads: number) => Promise<Service>> = {
  ingest: async (flags) => (await import('@keytruss/ingest')).ingest(readerOptions(flags)),
  'graph-worker': async (flags, threads) =>
    (await import('@keytruss/graph-worker')).graphWorker(extractionOptions(flags), threads),
  'graphlet-miner': async (flags) =>
    (await import('@keytruss/graphlet-miner')).graphletMiner(flags as MinerOptions, trainingOptions(flags)),
  scorer: async (_, threads) => (await import('@keytruss/scorer')).scorer(threads),
  indexer: async (flags) => (await import('@keytruss/indexer')).indexer(flags.searchUrl, flags),
};

async function run(choice: string, flags: OptionValues): Promise<void> {
  const stop = new AbortController();
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => stop.abort());
  const { readConfig, runServices } = await import('@keytruss/adapters/service');
  const config = readConfig(process.env);
  const all = Object.keys(SERVICES).filter((name) => name !== 'indexer' || flags.searchUrl);
  const names = choice === 'all' ? all : [choice];
  const workers = names.filter((name) => name === 'graph-worker' || name === 'scorer').length;
  const machine = { cores: availableParallelism(), memoryLimitBytes: process.constrainedMemory() };
  const { threads, warning } = planThreads(workers, machine, flags.threads);
  if (warning) process.stderr.write(`keytruss: ${warning}\n`);
  const services = await Promise.all(names.map(async (name) => [name, await SERVICES[name](flags, threads)]));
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
