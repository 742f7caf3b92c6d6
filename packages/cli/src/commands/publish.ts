import type { Command } from 'commander';
import { defineCommand } from '../define-command.ts';
import { addReaderOptions, pathIdsOption } from '../reader-options.ts';

export function registerPublish(program: Command): void {
  const command = defineCommand(program, 'publish <files...>', 'send files and folders to the documents topic', [
    'publish abstracts.jsonl',
    'publish baseline/ updatefiles/',
  ])
    .addOption(pathIdsOption())
    .action(async (paths, flags) => (await import('./publish-action.ts')).publish(paths, flags));
  addReaderOptions(command);
}
