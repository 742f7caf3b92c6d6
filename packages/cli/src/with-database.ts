import type { Database } from '@keytruss/adapters/postgres';
import { readConfig, withConnections } from '@keytruss/adapters/service';

/** Lends the pipeline's database to a command that needs no other server. */
export function withDatabase<Value>(use: (database: Database) => Promise<Value>): Promise<Value> {
  return withConnections(readConfig(process.env), async (connections) => use(await connections.database()));
}
