import { KeywordError } from '@keytruss/core';
import { type DocumentStore, type Engine, ledgerName } from './engine.ts';
import type { HttpClient } from './http-client.ts';
import { createMetaEncoder } from './meilisearch-meta.ts';
import { fetchPages, meilisearchStore } from './meilisearch-store.ts';
import { requireTask } from './meilisearch-tasks.ts';
import type { SearchSettings } from './search-settings.ts';

interface IndexDescription {
  primaryKey: string | null;
  createdAt: string;
}

/** Meilisearch keeps no notes on an index, so this primary key is what marks one as ours. */
const OUR_PRIMARY_KEY = 'keytruss_key';

async function describeIndex(client: HttpClient, uid: string): Promise<IndexDescription | undefined> {
  const { status, body } = await client.ask<IndexDescription>({
    method: 'GET',
    path: `/indexes/${uid}`,
    tolerate: [404],
  });
  return status === 404 ? undefined : body;
}

function createIndex(client: HttpClient, uid: string): Promise<void> {
  const body = { uid, primaryKey: OUR_PRIMARY_KEY };
  return requireTask(client, { method: 'POST', path: '/indexes', body }, 'index_already_exists');
}

/** Adds to the filterable attributes and takes none away. `firstSettings` go with an index that has none yet. */
async function makeFilterable(
  client: HttpClient,
  uid: string,
  names: string[],
  firstSettings = {},
): Promise<unknown[]> {
  const path = `/indexes/${uid}/settings`;
  const { body } = await client.ask<{ filterableAttributes?: unknown[] }>({ method: 'GET', path, tolerate: [404] });
  const present = body?.filterableAttributes ?? [];
  const filterableAttributes = [...new Set([...present, ...names])];
  if (filterableAttributes.length > present.length) {
    const settings = { ...(present.length === 0 ? firstSettings : {}), filterableAttributes };
    await requireTask(client, { method: 'PATCH', path, body: settings });
  }
  return present;
}

function openLedger(client: HttpClient, uid: string): DocumentStore {
  const store = meilisearchStore(client, { uid, primaryKey: OUR_PRIMARY_KEY, fetchesMany: true, required: false });
  return {
    read: (addresses, fields) => store.read(addresses, fields),
    async apply(operations) {
      // Settings create a missing index, and the first documents name its primary key.
      await makeFilterable(client, uid, [OUR_PRIMARY_KEY], { searchableAttributes: ['format'] });
      return store.apply(operations);
    },
  };
}

async function findOrCreate(client: HttpClient, uid: string): Promise<IndexDescription | undefined> {
  const found = await describeIndex(client, uid);
  if (found) return found;
  // The ledger of an earlier index of this name would keep records out of the new one.
  if (await describeIndex(client, ledgerName(uid))) {
    await requireTask(client, { method: 'DELETE', path: `/indexes/${ledgerName(uid)}` }, 'index_not_found');
  }
  await createIndex(client, uid);
  return describeIndex(client, uid);
}

export async function connectMeilisearch(client: HttpClient, { index: uid, fields }: SearchSettings): Promise<Engine> {
  // Only a dry run can be left without a description.
  const description = await findOrCreate(client, uid);
  const primaryKey = description ? (description.primaryKey ?? 'id') : OUR_PRIMARY_KEY;
  const ours = primaryKey === OUR_PRIMARY_KEY;
  if (Object.values(fields).includes(primaryKey)) {
    throw new KeywordError('CONFLICT', `${primaryKey} is the primary key of ${uid}; change it in --search-fields`);
  }
  const facets = [fields.keywords, fields.keys, fields.model, fields.version];
  // Their order is Meilisearch's way of boosting: a match in the keywords counts most.
  const searchableAttributes = [fields.keywords, fields.title, fields.text];
  const wasFilterable = ours
    ? await makeFilterable(client, uid, [...facets, fields.facets, primaryKey], { searchableAttributes })
    : await makeFilterable(client, uid, facets);

  const fetchesMany = ours || wasFilterable.includes(primaryKey);
  const index = { uid, primaryKey, fetchesMany, required: description !== undefined };
  const ledger = openLedger(client, ledgerName(uid));
  return {
    ours,
    incarnation: description?.createdAt ?? '',
    path: `/indexes/${uid}`,
    batchSize: 10_000,
    documents: meilisearchStore(client, index),
    ledger,
    // Longer ids are allowed, but a filter compares only the start of a value.
    acceptsId: (id) => /^[\w-]{1,400}$/.test(id),
    // In the keywords' order. An object would add a field to the index for every keyword.
    encodeScores: (keywords) => keywords.map(({ score }) => score),
    encodeMeta: createMetaEncoder(ledger),
    async *idsWithin({ from, below }) {
      const filter = `${fields.version} >= ${from} AND ${fields.version} < ${below}`;
      for await (const page of fetchPages(client, index, { filter, fields: [fields.id] })) {
        yield page.map((source) => source[fields.id] as string);
      }
    },
    refresh: async () => {},
  };
}
