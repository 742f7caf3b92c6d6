import type { KeywordError } from '@keytruss/core';
import type { SearchChange, SearchOutcome, SearchSink } from '../search-sink.ts';
import {
  type DeadLetter,
  deadLetterOf,
  letterOf,
  type Message,
  type Publication,
  readPublication,
  type StoredDocument,
} from './messages.ts';
import type { DeadLetterSink, DocumentStore } from './ports.ts';

export const INDEX_STAGE = 'indexer';

/** The revisions that an indexer is about to write, or was when it was last heard of. */
export interface IndexWrite {
  ids: string[];
  revisions: number[];
}

export interface IndexWriteLog {
  /** Notes a write, and gives the means to strike it out. */
  begin(write: IndexWrite): Promise<() => Promise<unknown>>;
  /** Writes that were not struck out in time. Each comes back at doubling intervals, for a day. */
  overdue(): Promise<IndexWrite[]>;
  /** Those of a write's ids that have moved on since, with their current revisions. */
  superseded(write: IndexWrite): Promise<{ id: string; revision: number }[]>;
}

export interface IndexPorts {
  documents: DocumentStore;
  writes: IndexWriteLog;
  sink: SearchSink;
  deadLetters: DeadLetterSink;
}

/**
 * No check can stop an indexer that froze from sending an old state when it wakes, and Meilisearch takes whatever it
 * is sent. So an id that moved on during a write is published again, unless the index has its current revision.
 */
export async function repairAfter(write: IndexWrite, { documents, writes, sink }: IndexPorts): Promise<number> {
  const superseded = await writes.superseded(write);
  const held = await sink.revisions(superseded.map(({ id }) => id));
  const stale = superseded.filter(({ revision }, at) => (held[at] ?? revision) < revision).map(({ id }) => id);
  if (stale.length > 0) await documents.republish(stale);
  return stale.length;
}

function changeOf({ id, revision, result }: Publication, { version, content }: StoredDocument): SearchChange {
  if (result && content !== null) return { document: JSON.parse(content), result, revision };
  return { id, deleted: true, version: version ?? undefined, revision };
}

/** Writes records of the keywords topic to the index, each with its document from Postgres. */
export async function indexMessages(
  messages: readonly Message[],
  ports: IndexPorts,
): Promise<Pick<SearchOutcome, 'written' | 'deleted'> & { republished: number }> {
  const { documents, writes, sink } = ports;
  const letters: DeadLetter[] = [];
  const publications = messages.flatMap((message) => {
    try {
      return readPublication(message);
    } catch (error) {
      letters.push(deadLetterOf(INDEX_STAGE, message, 'INVALID_RECORD', (error as KeywordError).message));
      return [];
    }
  });

  const rows = new Map((await documents.current(publications.map(({ id }) => id))).map((row) => [row.id, row]));
  const changes = new Map<string, SearchChange>();
  for (const publication of publications) {
    const row = rows.get(publication.id);
    // Any other revision's keywords are not those of the stored text, and the right ones are on their way.
    if (row?.revision === publication.revision && (row.content === null) === !publication.result) {
      changes.set(row.id, changeOf(publication, row));
    }
  }
  const rowOf = (id: string): StoredDocument => rows.get(id) as StoredDocument;
  const writeOf = (ids: string[]): IndexWrite => ({ ids, revisions: ids.map((id) => rowOf(id).revision) });

  async function send(): Promise<SearchOutcome> {
    const outcome = await sink.write([...changes.values()]);
    if (outcome.outdated.length === 0) return outcome;
    // An index ahead of Postgres got its revisions from a database that has since been replaced or restored.
    const overtaken = new Set((await writes.superseded(writeOf(outcome.outdated))).map(({ id }) => id));
    const current = outcome.outdated.filter((id) => !overtaken.has(id)).flatMap((id) => changes.get(id) ?? []);
    const again = await sink.write(current, { ignoreRevisions: true });
    const [written, deleted] = [outcome.written + again.written, outcome.deleted + again.deleted];
    return { ...again, written, deleted, refused: [...outcome.refused, ...again.refused] };
  }

  const write = writeOf([...changes.keys()]);
  const strikeOut = await writes.begin(write);
  const { written, deleted, refused } = await send();
  const republished = await repairAfter(write, ports);
  await strikeOut();

  for (const { id, reason } of refused) letters.push(letterOf(INDEX_STAGE, rowOf(id), 'INVALID_RECORD', reason));
  if (letters.length > 0) await ports.deadLetters(letters);
  return { written, deleted, republished };
}
