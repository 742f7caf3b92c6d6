import { realpath } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import pg from 'pg';
import { findProgram, run } from './programs.ts';
import type { ServerKind } from './server-kind.ts';

/** Runs one statement on a connection of its own. */
export async function query<Row extends object>(url: string, text: string, values?: unknown[]): Promise<Row[]> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query<Row>(text, values)).rows;
  } finally {
    await client.end();
  }
}

export const postgres: ServerKind = {
  name: 'postgres',
  variable: 'KEYTRUSS_DATABASE_URL',
  address: (port) => `postgres://keytruss@127.0.0.1:${port}/postgres`,
  async native(port, directory) {
    const initdb = await realpath(await findProgram('initdb', 'postgresql'));
    const args = ['-D', 'data', '-U', 'keytruss', '--auth=trust', '--encoding=UTF8', '--locale=C', '--no-sync'];
    await run({ program: initdb, args, unprivileged: true }, directory);
    return {
      program: join(dirname(initdb), 'postgres'),
      args: ['-D', 'data', '-h', '127.0.0.1', '-p', String(port), '-k', ''],
      unprivileged: true,
    };
  },
  container: () => ({
    image: 'postgres:17',
    port: 5432,
    env: { POSTGRES_USER: 'keytruss', POSTGRES_HOST_AUTH_METHOD: 'trust' },
  }),
  ping: (address) => query(address, 'select 1'),
  // Ends the backends too, without a checkpoint. SIGKILL would orphan them, and they would block a restart.
  crashSignal: 'SIGQUIT',
};
