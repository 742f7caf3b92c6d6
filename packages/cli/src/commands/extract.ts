import { type Command, Option } from 'commander';
import { addOptions, defineCommand, setting } from '../define-command.ts';
import { addExtractionOptions, threadsOption } from '../extraction-options.ts';
import { addReaderOptions, pathIdsOption } from '../reader-options.ts';
import { addSearchFlags } from '../search-flags.ts';

export function registerExtract(program: Command): void {
  const command = defineCommand(program, 'extract', 'extract keywords from files, folders or standard input', [
    'extract abstracts.jsonl --top 5 --out keywords.jsonl',
    'extract scopus.csv pubmed.nbib --out keywords.csv',
    'extract baseline/ updatefiles/ --to opensearch+http://localhost:9200/pubmed --checkpoint pubmed.checkpoint',
  ]).argument('[paths...]', 'files and folders; - or none is standard input');
  addOptions(command, 'Output', [
    new Option('-o, --out <file>', 'write to a file, not standard output'),
    setting('--output-format <name>', 'by default a table on a terminal, csv for a .csv file, otherwise jsonl').choices(
      ['jsonl', 'csv', 'table'],
    ),
    setting(
      '--to <url>',
      'write to a search index: opensearch+, elasticsearch+ or meilisearch+http(s)://host/index',
    ).conflicts('out'),
    new Option('--dry-run', 'with --to, print what would be sent and change nothing'),
    pathIdsOption(),
    new Option('--rejects <file>', 'list the rejected records there, with place and reason'),
    new Option('--checkpoint <file>', 'keep track there, to go on after a stop or when there are new files'),
  ]);
  addExtractionOptions(command).addOption(threadsOption().helpGroup('Extraction:'));
  addSearchFlags(addReaderOptions(command));
  command.action(async (paths, flags) => (await import('./extract-action.ts')).extract(paths, flags));
}
