import type { Command } from 'commander';
import { defineCommand, positiveInteger, setting } from '../define-command.ts';

export function registerPatterns(program: Command): void {
  defineCommand(program, 'patterns', "list a model's most telling graphlets, in words", [
    'patterns --model my.model --top 50',
    'patterns --all --json',
  ])
    .addOption(setting('--model <file>', 'a trained model, in place of the bundled one'))
    .option('--top <n>', 'how many', positiveInteger, 20)
    .option('--all', 'list every frequent graphlet')
    .option('--json', 'print JSON Lines')
    .action(async (flags) => (await import('./patterns-action.ts')).listPatterns(flags));
}
