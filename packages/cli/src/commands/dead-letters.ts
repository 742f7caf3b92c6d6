import { type Command, Option } from 'commander';
import { defineCommand, positiveInteger } from '../define-command.ts';
import { addRecordOptions } from '../reader-options.ts';

const actions = (): Promise<typeof import('./dead-letters-action.ts')> => import('./dead-letters-action.ts');

function withSelection(command: Command): Command {
  return command
    .argument('[numbers...]', 'the letters, as listed', (value, earlier?: number[]) => [
      ...(earlier ?? []),
      positiveInteger(value),
    ])
    .addOption(new Option('--all', 'every letter'));
}

export function registerDeadLetters(program: Command): void {
  const parent = defineCommand(program, 'dead-letters', 'list, replay or drop what the pipeline set aside', [
    'dead-letters',
    'dead-letters replay --all --text-field body',
    'dead-letters drop 3 4',
  ]);
  parent
    .command('list', { isDefault: true })
    .description('list the letters, oldest first')
    .option('--json', 'JSON Lines, with the original key and value')
    .action(async (flags) => (await actions()).list(flags));
  addRecordOptions(withSelection(parent.command('replay')))
    .description('try letters again; a newer revision is never overwritten')
    .action(async (numbers, flags) => (await actions()).replay(numbers, flags));
  withSelection(parent.command('drop'))
    .description('forget letters')
    .action(async (numbers, flags) => (await actions()).drop(numbers, flags));
}
