import { createHash, randomUUID } from 'node:crypto';
import type { IndexWriteLog } from '@keytruss/pipeline/stream';
import { eq, lt, sql } from 'drizzle-orm';
import { type Database, textArray } from './database.ts';
import { documents, indexWrites } from './schema.ts';

const FIRST_CHECK = sql`now() + interval '5 seconds'`;

export function createIndexWriteLog(database: Database): IndexWriteLog {
  const writer = randomUUID();
  return {
    async begin(write) {
      const fingerprint = createHash('sha256').update(writer).update(JSON.stringify(write)).digest('base64');
      await database
        .insert(indexWrites)
        .values({ fingerprint, checkAt: FIRST_CHECK, ...write })
        .onConflictDoUpdate({ target: indexWrites.fingerprint, set: { startedAt: sql`now()`, checkAt: FIRST_CHECK } });
      return () => database.delete(indexWrites).where(eq(indexWrites.fingerprint, fingerprint));
    },

    async overdue() {
      await database.delete(indexWrites).where(lt(indexWrites.startedAt, sql`now() - interval '1 day'`));
      return database
        .update(indexWrites)
        .set({ checkAt: sql`now() + (now() - ${indexWrites.startedAt})` })
        .where(lt(indexWrites.checkAt, sql`now()`))
        .returning({ ids: indexWrites.ids, revisions: indexWrites.revisions });
    },

    async superseded({ ids, revisions }) {
      const { rows } = await database.execute<{ id: string; revision: number }>(sql`
        select id, stored.revision
        from unnest(${textArray(ids)}, ${sql.param(revisions)}::int[]) as written (id, revision)
        join ${documents} stored using (id)
        where stored.revision <> written.revision`);
      return rows;
    },
  };
}
