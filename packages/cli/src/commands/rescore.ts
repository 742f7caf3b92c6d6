import type { Command } from 'commander';
import { defineCommand } from '../define-command.ts';

export function registerRescore(program: Command): void {
  defineCommand(program, 'rescore', 'republish the documents whose keywords the active model changes', [
    'rescore',
    'rescore --all',
  ])
    .option('--all', 'republish every document, as a new or emptied search index needs')
    .option('--json', 'print the counts as one JSON object')
    .action(async (flags) => (await import('./rescore-action.ts')).rescore(flags));
}
