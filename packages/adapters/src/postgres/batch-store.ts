import type { BatchStore, StoredDocument } from '@keytruss/pipeline/stream';
import { and, count, eq, isNull, not, sql } from 'drizzle-orm';
import type { Database } from './database.ts';
import { batches, documents } from './schema.ts';

/** The most batches that the sweeper keeps in Redis. */
const MAX_PENDING = 1000;

export function createBatchStore(database: Database): BatchStore {
  const pinned = { modelId: batches.modelId, settings: batches.settings };
  return {
    pending: () =>
      database
        .select({ id: batches.id, background: batches.background })
        .from(batches)
        .orderBy(batches.background, batches.createdAt)
        .limit(MAX_PENDING),

    async backlog({ liveOnly = false } = {}) {
      const [backlog] = await database
        .select({
          batches: count(),
          documents: sql`coalesce(sum(${batches.size}), 0)`.mapWith(Number),
          oldestSeconds: sql`coalesce(extract(epoch from now() - min(${batches.createdAt})), 0)`.mapWith(Number),
        })
        .from(batches)
        .where(liveOnly ? not(batches.background) : undefined);
      return backlog;
    },

    async pin(batchId, offer) {
      const isBatch = eq(batches.id, batchId);
      const { rowCount } = await database
        .update(batches)
        .set(offer)
        .where(and(isBatch, isNull(batches.settings)));
      if (rowCount === 1) return offer;
      const [earlier] = await database.select(pinned).from(batches).where(isBatch);
      return earlier?.settings ? { modelId: earlier.modelId, settings: earlier.settings } : undefined;
    },

    async documents(batchId) {
      const { rows } = await database.execute<StoredDocument & Record<string, unknown>>(sql`
        select id, revision, version::float8, content
        from (select unnest(ids) as id, unnest(revisions) as revision from ${batches} where id = ${batchId}) wanted
        join ${documents} using (id, revision)`);
      return rows;
    },

    async finish(batchId) {
      const [finished] = await database
        .delete(batches)
        .where(eq(batches.id, batchId))
        .returning({ seconds: sql`extract(epoch from now() - ${batches.createdAt})`.mapWith(Number) });
      return finished?.seconds;
    },
  };
}
