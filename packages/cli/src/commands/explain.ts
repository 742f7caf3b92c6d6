import type { Command } from 'commander';
import { defineCommand } from '../define-command.ts';
import { addExtractionOptions } from '../extraction-options.ts';
import { addReaderOptions } from '../reader-options.ts';

export function registerExplain(program: Command): void {
  const command = defineCommand(program, 'explain <file>', 'write a page that shows why documents get their keywords', [
    'explain abstracts.jsonl --out page.html',
    'explain pubmed.xml --id 31839373 --window 6 --out graph.gexf',
  ])
    .requiredOption('-o, --out <file>', 'a page (.html), or the graph of words (.gexf)')
    .option('--id <id>', 'only the document with this id')
    .action(async (path, flags) => (await import('./explain-action.ts')).explainFile(path, flags));
  addReaderOptions(addExtractionOptions(command));
}
