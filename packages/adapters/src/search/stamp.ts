import type { SearchChange } from '@keytruss/pipeline';

/** What places a state of a record among its others. */
export interface Stamp {
  version?: number;
  revision?: number;
}

export function stampOf(change: SearchChange): Stamp {
  return { version: 'document' in change ? change.document.version : change.version, revision: change.revision };
}

/** Revisions decide where both have one, else versions. Otherwise, and in a tie, the later arrival wins. */
export function isOlder(incoming: Stamp, held: Stamp): boolean {
  if (incoming.revision !== undefined && held.revision !== undefined) return incoming.revision < held.revision;
  return incoming.version !== undefined && held.version !== undefined && incoming.version < held.version;
}
