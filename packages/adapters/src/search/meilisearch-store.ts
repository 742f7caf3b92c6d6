import { KeywordError } from '@keytruss/core';
import type { DocumentStore, Failure, Operation, Source } from './engine.ts';
import { type Call, type HttpClient, toJson } from './http-client.ts';
import { drainTasks, runTask } from './meilisearch-tasks.ts';
import { sendInParts } from './send-in-parts.ts';

export interface MeilisearchIndex {
  uid: string;
  primaryKey: string;
  /** Whether the primary key is filterable, so that one call can fetch many ids. */
  fetchesMany: boolean;
  /** A required index may not go missing: a write would recreate it without its settings. */
  required: boolean;
}

const PAGE_SIZE = 10_000;
/** Each task has a large fixed cost, so parts are large; the server's default limit is 100 MB. */
const PART_BYTES = 64 * 1024 * 1024;

/** The documents that match a filter, a page at a time. */
export async function* fetchPages(
  client: HttpClient,
  { uid, required }: MeilisearchIndex,
  query: { filter: string; fields: string[] },
): AsyncIterable<Source[]> {
  for (let offset = 0; ; offset += PAGE_SIZE) {
    const { status, body } = await client.ask<{ results: Source[]; total: number }>({
      method: 'POST',
      path: `/indexes/${uid}/documents/fetch`,
      body: { ...query, offset, limit: PAGE_SIZE },
      tolerate: required ? [] : [400, 403, 404],
    });
    if (status >= 400 || body.results.length === 0) return;
    yield body.results;
    if (offset + PAGE_SIZE >= body.total) return;
  }
}

/** Meilisearch has no conditional writes: an operation goes through whatever has happened since the read. */
export function meilisearchStore(client: HttpClient, index: MeilisearchIndex): DocumentStore {
  const { uid, primaryKey } = index;
  const documentsPath = `/indexes/${uid}/documents`;

  async function fetchMany(ids: string[], fields: string[]): Promise<Source[]> {
    const found: Source[] = [];
    const filter = `${toJson(primaryKey)} IN ${toJson(ids)}`;
    for await (const page of fetchPages(client, index, { filter, fields })) found.push(...page);
    return found;
  }

  async function fetchEach(ids: string[], fields: string[]): Promise<Source[]> {
    const query = `?fields=${encodeURIComponent(fields.join(','))}`;
    const replies = await Promise.all(
      ids.map((id) => client.ask<Source>({ method: 'GET', path: `${documentsPath}/${id}${query}`, tolerate: [404] })),
    );
    if (index.required && replies.some(({ status, body }) => status === 404 && body?.code !== 'document_not_found')) {
      throw new KeywordError('CONFLICT', `the index ${uid} has been deleted`);
    }
    return replies.filter(({ status }) => status !== 404).map(({ body }) => body);
  }

  function entryFor({ kind, address, held, source }: Operation): string {
    return toJson(kind === 'delete' ? address.id : { ...source, [primaryKey]: address.id, ...held?.handle });
  }

  function callFor(kind: Operation['kind'], part: string[]): Call {
    if (kind === 'delete') {
      return { method: 'POST', path: `${documentsPath}/delete-batch`, body: part.map((id) => JSON.parse(id)) };
    }
    const path = `${documentsPath}?primaryKey=${encodeURIComponent(primaryKey)}`;
    return { method: kind === 'put' ? 'POST' : 'PUT', path, body: part.join('\n') };
  }

  return {
    async read(addresses, fields) {
      if (addresses.length === 0) return [];
      await drainTasks(client, uid);
      const ids = addresses.map(({ id }) => id);
      const sources = await (index.fetchesMany ? fetchMany : fetchEach)(ids, [primaryKey, ...fields]);
      // A filter ignores case, and ids don't. The handle keeps an id that is a number from becoming a string.
      const held = new Map(
        sources.map((source) => [String(source[primaryKey]), { source, handle: { [primaryKey]: source[primaryKey] } }]),
      );
      return ids.map((id) => held.get(id));
    },

    async apply(operations) {
      const failures = new Map<Operation, Failure | undefined>();
      for (const kind of ['put', 'patch', 'delete'] as const) {
        const ofKind = operations.filter((operation) => operation.kind === kind);
        const verdicts = await sendInParts(ofKind.map(entryFor), PART_BYTES, async (part) => {
          const error = await runTask(client, callFor(kind, part));
          return error ? { reason: `${error.code}: ${error.message}`, retryable: false } : part.map(() => undefined);
        });
        ofKind.forEach((operation, position) => failures.set(operation, verdicts[position]));
      }
      return operations.map((operation) => failures.get(operation));
    },
  };
}
