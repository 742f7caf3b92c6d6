import type { Command } from 'commander';
import { defineCommand } from '../define-command.ts';

export function registerRetrain(program: Command): void {
  defineCommand(program, 'retrain', 'have the graphlet-miners retrain now, and report the outcome', ['retrain'])
    .option('--json', "print the run's record as one JSON object")
    .action(async (flags) => (await import('./retrain-action.ts')).retrain(flags));
}
