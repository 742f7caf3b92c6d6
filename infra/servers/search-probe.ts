import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Server } from './server-kind.ts';

// oxlint-disable-next-line typescript/no-explicit-any -- the engines' replies are for tests to pick apart
type Json = any;

/** Looks into an index as its users would, with none of the product's code. */
export interface SearchProbe {
  /** The search URL of the index, which does not exist yet. */
  url: string;
  index: string;
  /** Any call to the server. It returns once a Meilisearch task has run. */
  call(method: string, path: string, body?: object): Promise<Json>;
  /** Every document, in no order. */
  documents(): Promise<Json[]>;
  /** How many documents have each value of a field. */
  facet(field: string): Promise<Record<string, number>>;
}

export function searchProbe({ name, address }: Server, index = `test-${randomUUID().slice(0, 8)}`): SearchProbe {
  const { host, password } = new URL(address);
  const headers = { 'content-type': 'application/json', ...(password && { authorization: `Bearer ${password}` }) };

  async function call(method: string, path: string, body?: object): Promise<Json> {
    const reply: Json = await (
      await fetch(`http://${host}${path}`, { method, headers, body: JSON.stringify(body) })
    ).json();
    if (reply.status !== 'enqueued' && reply.status !== 'processing') return reply;
    await sleep(20);
    return call('GET', `/tasks/${reply.taskUid ?? reply.uid}`);
  }

  async function search(body: object): Promise<Json> {
    await call('POST', `/${index}/_refresh`);
    return call('POST', `/${index}/_search`, body);
  }

  async function documents(after?: unknown): Promise<Json[]> {
    if (name === 'meilisearch') return (await call('GET', `/indexes/${index}/documents?limit=10000000`)).results ?? [];
    const hits: Json[] = (await search({ size: 10_000, sort: '_id', search_after: after })).hits?.hits ?? [];
    return hits.length === 0 ? [] : [...hits.map((hit) => hit._source), ...(await documents(hits.at(-1).sort))];
  }

  async function facet(field: string): Promise<Record<string, number>> {
    if (name === 'meilisearch') {
      return (await call('POST', `/indexes/${index}/search`, { limit: 0, facets: [field] })).facetDistribution[field];
    }
    const { buckets } = (await search({ size: 0, aggs: { facet: { terms: { field, size: 100 } } } })).aggregations
      .facet;
    return Object.fromEntries(buckets.map((bucket: Json) => [bucket.key, bucket.doc_count]));
  }

  return { url: new URL(index, address).href, index, call, documents, facet };
}
