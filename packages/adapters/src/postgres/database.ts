import { KeywordError } from '@keytruss/core';
import { packageFile } from '@keytruss/pipeline';
import { type SQL, sql } from 'drizzle-orm';
import { drizzle, type NodePgDatabase } from 'drizzle-orm/node-postgres';
import { migrate } from 'drizzle-orm/node-postgres/migrator';
import pg from 'pg';
import { type PipelineConfig, required } from '../config.ts';

export type Database = NodePgDatabase & { $client: pg.Pool };

const TEXT_OID = 25;

/** A `text[]` parameter in Postgres's binary form, which spares both sides the escaping of every document. */
export function textArray(values: readonly (string | null)[]): SQL {
  const bytes = Buffer.allocUnsafe(values.reduce((sum, value) => sum + 4 + Buffer.byteLength(value ?? ''), 20));
  // Dimensions, flags, element type, length, lower bound.
  let end = [1, 0, TEXT_OID, values.length, 1].reduce((at, field) => bytes.writeInt32BE(field, at), 0);
  for (const value of values) {
    const length = value === null ? -1 : bytes.write(value, end + 4);
    end = bytes.writeInt32BE(length, end) + Math.max(length, 0);
  }
  return sql`${bytes}::text[]`;
}

/** In another encoding, the first document with a character that it lacks would block its partition for ever. */
async function checkEncoding(pool: pg.Pool): Promise<void> {
  const [{ server_encoding: encoding }] = (await pool.query('show server_encoding')).rows;
  if (encoding === 'UTF8') return;
  throw new KeywordError('INVALID_OPTION', `the database of KEYTRUSS_DATABASE_URL must use UTF8, not ${encoding}`);
}

/** Applies the migrations that are missing. Of several processes that start together, one does it. */
async function migrateOnce(pool: pg.Pool): Promise<void> {
  const client = await pool.connect();
  try {
    // A process that freezes while it holds the lock must not keep the others from starting.
    await client.query("set idle_session_timeout = '10s'; set idle_in_transaction_session_timeout = '10s'");
    await client.query("select pg_advisory_lock(hashtext('keytruss.migrations'))");
    await migrate(drizzle(client), {
      migrationsFolder: packageFile('migrations'),
      migrationsSchema: 'keytruss',
      migrationsTable: 'migrations',
    });
  } finally {
    // Ending the session frees the lock.
    client.release(true);
  }
}

/** Connects and migrates. */
export async function openDatabase(config: PipelineConfig): Promise<Database> {
  const pool = new pg.Pool({
    connectionString: required(config, 'databaseUrl'),
    application_name: 'keytruss',
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  });
  // A broken connection fails its query, if it has one, and is replaced. Unheard, the event would end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  try {
    await checkEncoding(pool);
    await migrateOnce(pool);
  } catch (error) {
    await pool.end();
    throw error;
  }
  return drizzle(pool);
}
