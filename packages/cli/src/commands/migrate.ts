import type { Command } from 'commander';
import { defineCommand } from '../define-command.ts';

export function registerMigrate(program: Command): void {
  defineCommand(program, 'migrate', 'bring the database up to date, as services do on start', ['migrate']).action(
    async () => {
      const { readConfig, withConnections } = await import('@keytruss/adapters/service');
      await withConnections(readConfig(process.env), (connections) => connections.database());
      process.stderr.write('the database is up to date\n');
    },
  );
}
