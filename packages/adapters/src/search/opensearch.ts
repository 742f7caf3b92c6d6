import { type Keyword, KeywordError } from '@keytruss/core';
import type { VersionRange } from '@keytruss/pipeline';
import { type Engine, ledgerName } from './engine.ts';
import type { HttpClient } from './http-client.ts';
import { LEDGER_DEFINITION, type Mapping, missingProperties, ownMapping } from './opensearch-mapping.ts';
import { openSearchStore } from './opensearch-store.ts';
import type { SearchSettings } from './search-settings.ts';

interface IndexDescription {
  mappings: Mapping;
  settings: { index: { uuid: string } };
}

interface SearchReply {
  hits: { hits: { sort: [string] }[] };
}

const MAX_ID_BYTES = 512;
const PAGE_SIZE = 5000;
/** A weight must be a positive, normal 32-bit float. */
const LEAST_WEIGHT = 1e-30;

/** The scores as `rank_features`, by lower-case text. A name can't hold a dot, so `.` and `%` are percent-encoded. */
function rankFeatures(keywords: Keyword[]): Record<string, number> {
  const features = new Map<string, number>();
  for (const { text, score } of keywords) {
    const name = text.toLowerCase().replaceAll('%', '%25').replaceAll('.', '%2E');
    features.set(name, Math.max(score, features.get(name) ?? LEAST_WEIGHT));
  }
  return Object.fromEntries(features);
}

async function describeIndex(client: HttpClient, index: string): Promise<[string, IndexDescription] | undefined> {
  const { status, body } = await client.ask<Record<string, IndexDescription>>({
    method: 'GET',
    path: `/${index}`,
    tolerate: [404],
  });
  if (status === 404) return undefined;
  const [described, ...others] = Object.entries(body);
  if (others.length > 0 || !described?.[1].mappings) {
    throw new KeywordError('CONFLICT', `${index} is not one index of OpenSearch or Elasticsearch, or an alias of one`);
  }
  return described;
}

async function createIndex(client: HttpClient, index: string, definition: object): Promise<void> {
  const reply = await client.change<{ error?: { type: string; reason: string } }>({
    method: 'PUT',
    path: `/${index}`,
    body: definition,
    tolerate: [400],
  });
  const error = reply?.body?.error;
  if (error && error.type !== 'resource_already_exists_exception') {
    throw new KeywordError('CONFLICT', `cannot create the index ${index}: ${error.reason}`);
  }
}

async function findOrCreate(client: HttpClient, settings: SearchSettings): Promise<[string, IndexDescription?]> {
  const { index } = settings;
  const found = await describeIndex(client, index);
  if (found) return found;
  // The ledger of an earlier index of this name would keep records out of the new one.
  await client.change({ method: 'DELETE', path: `/${ledgerName(index)}`, tolerate: [403, 404] });
  await createIndex(client, index, { mappings: ownMapping(settings) });
  return (await describeIndex(client, index)) ?? [index];
}

/** OpenSearch and Elasticsearch, through the calls that they share. */
export async function connectOpenSearch(client: HttpClient, settings: SearchSettings): Promise<Engine> {
  const { index, fields } = settings;
  // Only a dry run can be left without a description. Behind an alias, the ledger goes with the real index.
  const [realName, description] = await findOrCreate(client, settings);
  const mapping = description?.mappings ?? ownMapping(settings);
  const ours = mapping._meta?.keytruss !== undefined;
  const properties = missingProperties(mapping, settings, ours);
  if (Object.keys(properties).length > 0) {
    await client.change({ method: 'PUT', path: `/${index}/_mapping`, body: { properties } });
  }

  const ledger = openSearchStore(client, ledgerName(realName), false);

  async function refresh(): Promise<void> {
    if (description) await client.ask({ method: 'POST', path: `/${index}/_refresh`, tolerate: [403] });
  }

  async function* idsWithin({ from, below }: VersionRange): AsyncIterable<string[]> {
    if (!description) return;
    await refresh();
    const query = { range: { [fields.version]: { gte: from, lt: below } } };
    const sort = { [fields.id]: { unmapped_type: 'keyword' } };
    for (let after: [string] | undefined; ; ) {
      const { body } = await client.ask<SearchReply>({
        method: 'POST',
        path: `/${index}/_search?allow_partial_search_results=false`,
        body: { query, sort, search_after: after, size: PAGE_SIZE, _source: false, track_total_hits: false },
      });
      after = body.hits.hits.at(-1)?.sort;
      if (!after) return;
      yield body.hits.hits.map((hit) => hit.sort[0]);
    }
  }

  return {
    ours,
    incarnation: description?.settings.index.uuid ?? '',
    path: `/${index}`,
    batchSize: 1000,
    documents: openSearchStore(client, index, description !== undefined),
    ledger: {
      read: (addresses, names) => ledger.read(addresses, names),
      async apply(operations) {
        if (!(await describeIndex(client, ledgerName(realName)))) {
          await createIndex(client, ledgerName(realName), LEDGER_DEFINITION);
        }
        return ledger.apply(operations);
      },
    },
    acceptsId: (id) => Buffer.byteLength(id) <= MAX_ID_BYTES && id.isWellFormed(),
    encodeScores: rankFeatures,
    encodeMeta: async (meta) => meta,
    idsWithin,
    refresh,
  };
}
