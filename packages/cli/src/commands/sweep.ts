import { type Command, InvalidArgumentError, Option } from 'commander';
import { defineCommand, positiveInteger, setting } from '../define-command.ts';
import { addSearchFlags } from '../search-flags.ts';

/** As in NLM's file names: 2027 and 27 are both 27. */
function baselineYear(value: string): number {
  if (!/^(20)?\d\d$/.test(value)) throw new InvalidArgumentError('It must be a year, such as 2027.');
  return Number(value) % 100;
}

export function registerSweep(program: Command): void {
  const command = defineCommand(
    program,
    'sweep',
    "remove the PubMed records that a year's new baseline no longer has",
    [
      'sweep 2027 --to opensearch+http://localhost:9200/pubmed',
      'sweep 2027 --to opensearch+http://localhost:9200/pubmed --confirm 1520',
      'sweep 2027',
    ],
  )
    .argument('<year>', 'the year of the baseline, which must have been loaded in full', baselineYear)
    .addOption(setting('--to <url>', 'sweep this search index, not the pipeline'))
    .addOption(
      new Option('--confirm <count>', 'remove them, if they are as many as the preview showed').argParser(
        positiveInteger,
      ),
    )
    .action(async (year, flags) => (await import('./sweep-action.ts')).runSweep(year, flags));
  addSearchFlags(command);
}
