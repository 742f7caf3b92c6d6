import { isDeletion } from '@keytruss/core';
import type { SearchChange } from '@keytruss/pipeline';
import { addressKey, addressNeedsMeta } from './address.ts';
import { clearedSource, documentSource } from './document-source.ts';
import type { DocumentStore, Engine, Operation } from './engine.ts';
import { ledgerOperation, type Place, type RecordState, readStates } from './record-state.ts';
import type { SearchSettings } from './search-settings.ts';
import { isOlder, stampOf } from './stamp.ts';

/** `missing` and `busy` are worth another round. */
export type Verdict = { status: 'done' | 'outdated' } | { status: 'refused' | 'missing' | 'busy'; reason: string };

type Round = (changes: SearchChange[], ignoreRevisions: boolean) => Promise<Map<SearchChange, Verdict>>;

/** One attempt at changes to distinct ids: read what is there, decide, write. It can be cut off and repeated anywhere. */
export function createWriteRound(engine: Engine, settings: SearchSettings): Round {
  const { fields, allow } = settings;

  /** `claimed` gathers the addresses that earlier changes of the round go to. */
  function objection(state: RecordState, claimed: Set<string>, ignoreRevisions: boolean): Verdict | undefined {
    const { change, id, stamp, place } = state;
    if (stamp && isOlder(stampOf(change), ignoreRevisions ? { ...stamp, revision: undefined } : stamp)) {
      return { status: 'outdated' };
    }
    if (!('document' in change)) return undefined;
    if (!place)
      return { status: 'refused', reason: 'its meta lacks a value that --search-id or --search-routing names' };
    if (!place.held && !engine.ours && !allow.create) {
      const reason = `the index has no document ${place.address.id} and is not ours; --search-allow create would add it`;
      return { status: 'missing', reason };
    }
    if ((place.occupant ?? id) !== id || claimed.has(addressKey(place.address))) {
      return { status: 'refused', reason: `the document ${place.address.id} holds the keywords of another record` };
    }
    claimed.add(addressKey(place.address));
    return undefined;
  }

  function removal(id: string, place?: Place): Operation | undefined {
    if (!place?.held || (place.occupant ?? id) !== id) return undefined;
    const { address, held, occupant } = place;
    if (engine.ours || allow.delete) return { kind: 'delete', address, held };
    return occupant === undefined ? undefined : { kind: 'patch', address, held, source: clearedSource(fields) };
  }

  async function mainOperation({ change, id, place }: RecordState): Promise<Operation | undefined> {
    if (!('document' in change) || !place) return removal(id, place);
    const { address, held } = place;
    const replaces = engine.ours || !held;
    const whole = replaces || (allow.create && held.source[fields.created] === true);
    const source = await documentSource(change, whole, engine, fields);
    return { kind: replaces ? 'put' : 'patch', address, held, source };
  }

  /** The engines forget a deleted document, at once or after `gc_deletes`; the ledger keeps its place in the order. */
  function note(state: RecordState): Operation | undefined {
    const { version, revision } = stampOf(state.change);
    const needed = addressNeedsMeta(settings) || (isDeletion(state.change) && (version ?? revision) !== undefined);
    return needed ? ledgerOperation(state, engine) : undefined;
  }

  return async (changes, ignoreRevisions) => {
    const states = await readStates(changes, engine, settings);
    const verdicts = new Map<SearchChange, Verdict>();
    const claimed = new Set<string>();
    for (const state of states) {
      verdicts.set(state.change, objection(state, claimed, ignoreRevisions) ?? { status: 'done' });
    }

    async function step(
      store: DocumentStore,
      plan: (state: RecordState) => Operation | undefined | Promise<Operation | undefined>,
    ): Promise<void> {
      const planned = new Map<SearchChange, Operation>();
      for (const state of states) {
        const operation = verdicts.get(state.change)?.status === 'done' ? await plan(state) : undefined;
        if (operation) planned.set(state.change, operation);
      }
      if (planned.size === 0) return;
      const failures = await store.apply([...planned.values()]);
      [...planned.keys()].forEach((change, position) => {
        const failure = failures[position];
        if (failure) verdicts.set(change, { status: failure.retryable ? 'busy' : 'refused', reason: failure.reason });
      });
    }

    // In this order, no crash leaves a document that the ledger can't find, or a deletion that it doesn't know.
    await step(engine.documents, ({ id, formerPlace }) => removal(id, formerPlace));
    await step(engine.ledger, note);
    await step(engine.documents, mainOperation);
    return verdicts;
  };
}
