import type { Command } from 'commander';
import { defineCommand } from '../define-command.ts';

export function registerMigrate(program: Command): void {
  defineCommand(program, 'migrate', 'bring the database up to date, as services do on start', ['migrate']).action(
    async () => {
      // Connecting migrates.
      await (await import('../with-database.ts')).withDatabase(async () => {});
      process.stderr.write('the database is up to date\n');
    },
  );
}
