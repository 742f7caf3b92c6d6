import { KeywordError } from '@keytruss/core';
import type { Database } from './database.ts';
import { owner } from './schema.ts';

/** Refuses a database that another pipeline uses: each would publish the other's documents. */
export async function checkOwnership(database: Database, keywordsTopic: string): Promise<void> {
  await database.insert(owner).values({ keywordsTopic }).onConflictDoNothing();
  const [held] = await database.select().from(owner);
  if (held.keywordsTopic === keywordsTopic) return;
  throw new KeywordError(
    'INVALID_OPTION',
    `the database of KEYTRUSS_DATABASE_URL belongs to the pipeline that writes ${held.keywordsTopic}; ` +
      `give this one its own, or to move that one to ${keywordsTopic}, delete the row of keytruss.owner`,
  );
}
