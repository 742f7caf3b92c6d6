import type { DocumentStore, Source } from './engine.ts';
import { metaLeaves } from './meta-leaves.ts';

const MAX_NAMES = 200;
/** No record's entry can have this id, since those start with `id-` or `sha256-`. */
const ADDRESS = { id: 'meta-names' };

/**
 * Meilisearch makes a field of every nested name, has 65,535 for the life of an index, and then refuses all new ones.
 * So the first few names in `meta` are admitted and noted in the ledger, and a `meta` with others is stored as JSON text.
 */
export function createMetaEncoder(ledger: DocumentStore): (meta: Source) => Promise<unknown> {
  let admitted: Set<string> | undefined;
  return async (meta) => {
    admitted ??= new Set((await ledger.read([ADDRESS], ['names']))[0]?.source.names as string[] | undefined);
    const known = admitted;
    const fresh = new Set(metaLeaves(meta).flatMap(([name]) => (known.has(name) ? [] : name)));
    if (fresh.size === 0) return meta;
    if (known.size + fresh.size > MAX_NAMES) return JSON.stringify(meta);
    const names = [...known, ...fresh];
    await ledger.apply([{ kind: 'put', address: ADDRESS, source: { names } }]);
    admitted = new Set(names);
    return meta;
  };
}
