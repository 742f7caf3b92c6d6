import { changedId, type SearchChange } from '@keytruss/pipeline';
import { acceptableId, addressKey, addressOf } from './address.ts';
import { type Address, type Engine, FORMAT_VERSION, type HeldDocument, type Operation } from './engine.ts';
import type { SearchSettings } from './search-settings.ts';
import { type Stamp, stampOf } from './stamp.ts';

export interface Place {
  address: Address;
  held?: HeldDocument;
  /** The id of the record whose keywords the document holds. */
  occupant?: string;
}

/** What the index and its ledger know of the record that a change is for. */
export interface RecordState {
  change: SearchChange;
  id: string;
  stamp?: Stamp;
  /** Where the change belongs; absent if a template can't be filled in. */
  place?: Place;
  /** Where the record was last written, if that is elsewhere. */
  formerPlace?: Place;
  ledgerEntry?: HeldDocument;
}

/** In the ledger for a deleted record, and for one whose address can't be told from its id. */
interface LedgerNote extends Stamp {
  address?: Address;
}

function ledgerAddress(id: string, engine: Engine): Address {
  return { id: acceptableId(`id-${id}`, engine) };
}

export function ledgerOperation({ change, id, place, ledgerEntry }: RecordState, engine: Engine): Operation {
  const note: LedgerNote = { ...stampOf(change), address: place?.address };
  return {
    kind: 'put',
    address: ledgerAddress(id, engine),
    held: ledgerEntry,
    source: { format: FORMAT_VERSION, note },
  };
}

export async function readStates(
  changes: SearchChange[],
  engine: Engine,
  settings: SearchSettings,
): Promise<RecordState[]> {
  const { fields } = settings;
  const ids = changes.map(changedId);
  const entries = await engine.ledger.read(
    ids.map((id) => ledgerAddress(id, engine)),
    ['note'],
  );
  const notes = changes.map((_, position) => entries[position]?.source.note as LedgerNote | undefined);

  const states = changes.map((change, position): RecordState => {
    const noted = notes[position]?.address;
    const address = addressOf(change, settings, engine) ?? ('document' in change ? undefined : noted);
    const moved = address && noted && addressKey(address) !== addressKey(noted);
    return {
      change,
      id: ids[position],
      stamp: notes[position],
      place: address && { address },
      formerPlace: moved ? { address: noted } : undefined,
      ledgerEntry: entries[position],
    };
  });

  const places = states.flatMap(({ place, formerPlace }) => [place ?? [], formerPlace ?? []].flat());
  const wanted = [fields.id, fields.version, fields.revision, fields.created];
  const documents = await engine.documents.read(
    places.map(({ address }) => address),
    wanted,
  );
  places.forEach((place, position) => {
    place.held = documents[position];
    place.occupant = (place.held?.source[fields.id] ?? undefined) as string | undefined;
  });

  for (const state of states) {
    // A live document speaks for itself: the ledger may still tell of a deletion from before its return.
    if (!state.place?.held || state.place.occupant !== state.id) continue;
    const source = state.place.held.source as Record<string, number | null>;
    const [version, revision] = [fields.version, fields.revision].map((name) => source[name] ?? undefined);
    state.stamp = { version, revision };
  }
  return states;
}
