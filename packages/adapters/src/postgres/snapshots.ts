import { KeywordError } from '@keytruss/core';
import type { Snapshot } from '@keytruss/pipeline/learning';
import { and, count, eq, sql } from 'drizzle-orm';
import type { Database } from './database.ts';
import { documents, snapshots } from './schema.ts';

const PAGE_BYTES = 2_000_000;

/**
 * Copies the labelled documents in one statement, and so as of one instant. An exported snapshot would need a
 * transaction to stay open for the whole run, and that keeps Postgres from vacuuming behind ingest.
 */
export async function copySnapshot(database: Database, runId: number): Promise<void> {
  await database.execute(sql`
    insert into ${snapshots} (run_id, page, content)
    select ${runId}, sum(octet_length(content)) over (rows unbounded preceding) / ${PAGE_BYTES}, content
    from ${documents} where labelled`);
  // Without fresh statistics the planner may scan the whole copy for each page.
  await database.execute(sql`analyze ${snapshots} (run_id, page)`);
}

export async function openSnapshot(database: Database, runId: number): Promise<Snapshot> {
  const ofRun = eq(snapshots.runId, runId);
  const [{ lastPage, size, digest }] = await database
    .select({
      lastPage: sql`coalesce(max(${snapshots.page}), -1)`.mapWith(Number),
      size: count(),
      digest: sql<string>`coalesce(sum(hashtextextended(${snapshots.content}, 0)), 0)::text`,
    })
    .from(snapshots)
    .where(ofRun);
  return {
    documents: size,
    digest,
    async *corpus() {
      let read = 0;
      for (let page = 0; page <= lastPage; page++) {
        const rows = await database
          .select({ content: snapshots.content })
          .from(snapshots)
          .where(and(ofRun, eq(snapshots.page, page)));
        read += rows.length;
        yield rows.map(({ content }) => JSON.parse(content));
      }
      if (read < size) throw new KeywordError('UNAVAILABLE', `the snapshot of run ${runId} is gone`);
    },
  };
}
