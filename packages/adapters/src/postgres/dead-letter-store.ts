import { createHash } from 'node:crypto';
import type { DeadLetter } from '@keytruss/pipeline/stream';
import { and, desc, eq, gt, inArray } from 'drizzle-orm';
import type { Database } from './database.ts';
import { pagesOf } from './pages.ts';
import { deadLetters } from './schema.ts';

export type StoredLetter = DeadLetter & { id: number; createdAt: string };

/** Well within the 65,535 parameters of a statement. */
const ROWS_PER_INSERT = 1000;
/** A letter can be megabytes. */
const ROWS_PER_PAGE = 50;

function fingerprintOf({ stage, source, key, value }: DeadLetter): string {
  return createHash('sha256')
    .update(`${stage} ${source} ${key?.length} `)
    .update(key ?? '')
    .update(value ?? '')
    .digest('base64');
}

export async function storeDeadLetters(database: Database, letters: readonly DeadLetter[]): Promise<void> {
  for (let start = 0; start < letters.length; start += ROWS_PER_INSERT) {
    const rows = letters
      .slice(start, start + ROWS_PER_INSERT)
      .map((row) => ({ ...row, fingerprint: fingerprintOf(row) }));
    await database.insert(deadLetters).values(rows).onConflictDoNothing();
  }
}

/** The letters with these ids, or all of them, oldest first. */
export async function* readDeadLetters(database: Database, ids?: number[]): AsyncIterable<StoredLetter> {
  const pages = pagesOf(0, ROWS_PER_PAGE, (after: number, size) =>
    database
      .select()
      .from(deadLetters)
      .where(and(gt(deadLetters.id, after), ids && inArray(deadLetters.id, ids)))
      .orderBy(deadLetters.id)
      .limit(size),
  );
  for await (const page of pages) yield* page;
}

export type LetterSummary = Pick<typeof deadLetters.$inferSelect, 'id' | 'stage' | 'source' | 'reason'>;

/** The newest first, without their bytes. */
export function latestDeadLetters(database: Database, limit: number): Promise<LetterSummary[]> {
  const { id, stage, source, reason } = deadLetters;
  return database.select({ id, stage, source, reason }).from(deadLetters).orderBy(desc(id)).limit(limit);
}

export async function removeDeadLetter(database: Database, id: number): Promise<void> {
  await database.delete(deadLetters).where(eq(deadLetters.id, id));
}

export function countDeadLetters(database: Database): Promise<number> {
  return database.$count(deadLetters);
}
