import type { Corpus } from '@keytruss/core/learning';
import { and, gt } from 'drizzle-orm';
import type { Database } from './database.ts';
import { documents } from './schema.ts';

const PAGE_SIZE = 200;

/** The labelled documents as they stand while they are read. Training needs a snapshot instead. */
export function labelledDocuments(database: Database): Corpus {
  return async function* () {
    for (let after = ''; ; ) {
      const page = await database
        .select({ id: documents.id, content: documents.content })
        .from(documents)
        .where(and(gt(documents.id, after), documents.labelled.getSQL()))
        .orderBy(documents.id)
        .limit(PAGE_SIZE);
      yield page.map(({ content }) => JSON.parse(String(content)));
      if (page.length < PAGE_SIZE) return;
      after = page[PAGE_SIZE - 1].id;
    }
  };
}
