import { persist } from '@keytruss/pipeline/stream';
import { checkOwnership, type Database } from '../postgres/index.ts';
import type { ServiceContext } from './run-services.ts';

/** The database, for a service that joins it to topics: once it is known to be this pipeline's. */
export async function ownDatabase(context: ServiceContext): Promise<Database> {
  const { config, log, signal } = context;
  const database = await context.database();
  const check = (): Promise<void> => checkOwnership(database, config.keywordsTopic);
  await persist(check, signal, (err) => log.warn({ err }, 'waiting'));
  return database;
}
