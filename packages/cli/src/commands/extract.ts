import { type Command, Option, type OptionValues } from 'commander';
import { addOptions, defineCommand, setting } from '../define-command.ts';
import { addExtractionOptions, threadsOption } from '../extraction-options.ts';
import { addReaderOptions, pathIdsOption } from '../reader-options.ts';
import { addSearchFlags } from '../search-flags.ts';

/** The flags, without the index of `KEYTRUSS_TO` where one of them asks for text. */
function oneDestination(command: Command): OptionValues {
  const { to, out, ...flags } = command.opts();
  const isFlag = (name: string): boolean => command.getOptionValueSource(name) === 'cli';
  if (!isFlag('out') && !isFlag('outputFormat')) return { ...flags, to };
  if (isFlag('to')) command.error('error: give --to for an index, or --out and --output-format for text, not both');
  return { ...flags, out: out === '-' ? undefined : out };
}

export function registerExtract(program: Command): void {
  const command = defineCommand(program, 'extract', 'extract keywords from files, folders or standard input', [
    'extract abstracts.jsonl --top 5 --out keywords.jsonl',
    'extract scopus.csv pubmed.nbib --out keywords.csv',
    'extract baseline/ updatefiles/ --to opensearch+http://localhost:9200/pubmed --checkpoint pubmed.checkpoint',
  ]).argument('[paths...]', 'files and folders; - or none is standard input');
  addOptions(command, 'Output', [
    new Option('-o, --out <file>', 'write to a file; - or none is standard output'),
    setting('--output-format <name>', 'by default a table on a terminal, csv for a .csv file, otherwise jsonl').choices(
      ['jsonl', 'csv', 'table'],
    ),
    setting('--to <url>', 'write to a search index: opensearch+, elasticsearch+ or meilisearch+http(s)://host/index'),
    new Option('--dry-run', 'with --to, print what would be sent and change nothing'),
    pathIdsOption(),
    new Option('--rejects <file>', 'list the rejected records there, with place and reason'),
    new Option('--checkpoint <file>', 'keep track there, to go on after a stop or when there are new files'),
  ]);
  addExtractionOptions(command).addOption(threadsOption().helpGroup('Extraction:'));
  addSearchFlags(addReaderOptions(command));
  command.action(async (paths) => (await import('./extract-action.ts')).extract(paths, oneDestination(command)));
}
