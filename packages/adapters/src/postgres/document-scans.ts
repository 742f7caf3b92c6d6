import type { Corpus } from '@keytruss/core/learning';
import type { VersionRange } from '@keytruss/pipeline';
import { and, gt, gte, isNotNull, lt } from 'drizzle-orm';
import type { Database } from './database.ts';
import { pagesOf } from './pages.ts';
import { documents } from './schema.ts';

const DOCUMENTS_PER_PAGE = 200;
const IDS_PER_PAGE = 5000;

const { id, content, labelled, version } = documents;

/** The labelled documents as they stand while they are read. Training needs a snapshot instead. */
export function labelledDocuments(database: Database): Corpus {
  return async function* () {
    const pages = pagesOf('', DOCUMENTS_PER_PAGE, (after: string, size) =>
      database
        .select({ id, content })
        .from(documents)
        .where(and(labelled.getSQL(), gt(id, after)))
        .orderBy(id)
        .limit(size),
    );
    for await (const page of pages) yield page.map((row) => JSON.parse(String(row.content)));
  };
}

/** The ids of the live documents with a version in the range, a page at a time. */
export async function* storedIdsWithin(database: Database, { from, below }: VersionRange): AsyncIterable<string[]> {
  const matches = and(isNotNull(content), gte(version, from), lt(version, below));
  const pages = pagesOf('', IDS_PER_PAGE, (after: string, size) =>
    database
      .select({ id })
      .from(documents)
      .where(and(matches, gt(id, after)))
      .orderBy(id)
      .limit(size),
  );
  for await (const page of pages) yield page.map((row) => row.id);
}
