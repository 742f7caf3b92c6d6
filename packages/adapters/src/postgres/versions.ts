import type { VersionRange } from '@keytruss/pipeline';
import { and, gt, gte, isNotNull, lt } from 'drizzle-orm';
import type { Database } from './database.ts';
import { documents } from './schema.ts';

const PAGE_SIZE = 5000;

/** The ids of the live documents with a version in the range, a page at a time. */
export async function* storedIdsWithin(database: Database, { from, below }: VersionRange): AsyncIterable<string[]> {
  const matches = and(isNotNull(documents.content), gte(documents.version, from), lt(documents.version, below));
  for (let after = ''; ; ) {
    const page = await database
      .select({ id: documents.id })
      .from(documents)
      .where(and(matches, gt(documents.id, after)))
      .orderBy(documents.id)
      .limit(PAGE_SIZE);
    yield page.map(({ id }) => id);
    if (page.length < PAGE_SIZE) return;
    after = page[PAGE_SIZE - 1].id;
  }
}
