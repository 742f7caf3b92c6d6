import type { SearchChange } from '@keytruss/pipeline';

/** What places a state of a record among its others. */
export interface Stamp {
  version?: number;
  revision?: number;
  deleted: boolean;
}

export function stampOf(change: SearchChange): Stamp {
  const deleted = !('document' in change);
  return {
    version: 'document' in change ? change.document.version : change.version,
    revision: change.revision,
    deleted,
  };
}

/**
 * Revisions decide where both have one, else versions, else arrival. An equal one goes through, for the sake of
 * retries and re-extraction, except that a deletion outranks the document of its own version.
 */
export function isOlder(incoming: Stamp, held: Stamp): boolean {
  if (incoming.revision !== undefined && held.revision !== undefined) return incoming.revision < held.revision;
  if (incoming.version === undefined || held.version === undefined) return false;
  return incoming.version < held.version || (incoming.version === held.version && held.deleted && !incoming.deleted);
}
