import type { Command } from 'commander';
import { defineCommand } from '../define-command.ts';

export function registerStatus(program: Command): void {
  defineCommand(program, 'status', "show the pipeline's lag, backlog, dead letters and model", ['status --json'])
    .option('--json', 'print one JSON object')
    .action(async (flags) => (await import('./status-action.ts')).showStatus(flags));
}
