import { KeywordError } from '@keytruss/core';
import {
  changedId,
  createBackOff,
  type SearchChange,
  type SearchHooks,
  type SearchOptions,
  type SearchOutcome,
  type SearchSink,
} from '@keytruss/pipeline';
import { digest } from './address.ts';
import type { Engine } from './engine.ts';
import { createHttpClient } from './http-client.ts';
import { connectMeilisearch } from './meilisearch.ts';
import { connectOpenSearch } from './opensearch.ts';
import { readStates } from './record-state.ts';
import { resolveSearchSettings, type SearchSettings } from './search-settings.ts';
import { isOlder, stampOf } from './stamp.ts';
import { createWriteRound } from './write-round.ts';

/** A server that has never answered is more often a mistyped address than an outage. */
const FIRST_CONTACT_MS = 10_000;

async function retrying<Value>(budgetMs: number, hooks: SearchHooks, attempt: () => Promise<Value>): Promise<Value> {
  const backOff = createBackOff(budgetMs);
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof KeywordError && error.retryable && (await backOff()))) throw error;
      hooks.onRetry?.(error.message);
    }
  }
}

function newestOfEachId(changes: readonly SearchChange[], outdated: string[]): Set<SearchChange> {
  const newest = new Map<string, SearchChange>();
  for (const change of changes) {
    const id = changedId(change);
    const rival = newest.get(id);
    if (rival) outdated.push(id);
    if (!rival || !isOlder(stampOf(change), stampOf(rival))) newest.set(id, change);
  }
  return new Set(newest.values());
}

function createWriter(engine: Engine, settings: SearchSettings, hooks: SearchHooks): SearchSink['write'] {
  const writeRound = createWriteRound(engine, settings);
  return async (changes, { ignoreRevisions = false } = {}) => {
    const outcome: SearchOutcome = { written: 0, deleted: 0, outdated: [], refused: [] };
    const pending = newestOfEachId(changes, outcome.outdated);
    const awaitMissing = createBackOff(hooks.dryRun ? 0 : settings.missingWaitMs);

    async function attempt(lastChance: boolean): Promise<void> {
      let trouble: string | undefined;
      for (const [change, verdict] of await writeRound([...pending], ignoreRevisions)) {
        if (verdict.status === 'busy') trouble = verdict.reason;
        if (verdict.status === 'busy' || (verdict.status === 'missing' && !lastChance)) continue;
        pending.delete(change);
        if ('reason' in verdict) outcome.refused.push({ id: changedId(change), reason: verdict.reason });
        else if (verdict.status === 'outdated') outcome.outdated.push(changedId(change));
        else outcome['document' in change ? 'written' : 'deleted']++;
      }
      if (trouble) throw new KeywordError('UNAVAILABLE', `${settings.server}: ${trouble}`);
    }

    for (let lastChance = false; pending.size > 0; lastChance = pending.size > 0 && !(await awaitMissing())) {
      await retrying(settings.retryMs, hooks, () => attempt(lastChance));
    }
    return outcome;
  };
}

/** Checks the options and the index, creating it if it is missing, before any document is written. */
export async function openSearchSink(
  url: string,
  options: SearchOptions = {},
  hooks: SearchHooks = {},
): Promise<SearchSink> {
  const settings = resolveSearchSettings(url, options);
  const client = await createHttpClient(settings, hooks);
  const connect = settings.engine === 'meilisearch' ? connectMeilisearch : connectOpenSearch;
  const patienceMs = Math.min(FIRST_CONTACT_MS, settings.retryMs);
  const engine = await retrying(patienceMs, hooks, () => connect(client, settings)).catch((error: unknown) => {
    client.close();
    throw error;
  });
  const { allow, fields, idTemplate, routingTemplate } = settings;
  const shape = digest(JSON.stringify({ allow, fields, idTemplate, routingTemplate })).slice(0, 8);
  return {
    destination: `${settings.engine}+${settings.server}/${settings.index} (instance ${engine.incarnation}, options ${shape})`,
    batchSize: engine.batchSize,
    write: createWriter(engine, settings, hooks),
    async revisions(ids) {
      // A deletion needs no more than an id to find its record.
      const states = await readStates(
        ids.map((id) => ({ id, deleted: true })),
        engine,
        settings,
      );
      return states.map(({ stamp }) => stamp?.revision);
    },
    ping: () => client.ask({ method: 'GET', path: engine.path }),
    idsWithin: (range) => engine.idsWithin(range),
    async close() {
      // What was written is durable already, and becomes visible soon without this.
      await engine.refresh().catch(() => {});
      client.close();
    },
  };
}
