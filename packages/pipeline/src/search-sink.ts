import type { Deletion, KeywordDocument, KeywordResult } from '@keytruss/core';

/** A document with its keywords, or a deletion. Only the pipeline gives a `revision`. */
export type SearchChange = ({ document: KeywordDocument; result: KeywordResult } | Deletion) & { revision?: number };

export interface Refusal {
  id: string;
  reason: string;
}

/** What became of a batch. Each change is counted or listed once. */
export interface SearchOutcome {
  written: number;
  deleted: number;
  /** The ids of changes passed over, because the index or the batch holds a newer one. */
  outdated: string[];
  /** Changes that the engine will never take as they are. The rest of the batch got through. */
  refused: Refusal[];
}

/** Versions from `from` up to, and not including, `below`. */
export interface VersionRange {
  from: number;
  below: number;
}

/** A search index. Make one call at a time: waiting for it is the back-pressure. */
export interface SearchSink {
  /** The index and the options that shape its documents, without secrets: fit for a checkpoint. */
  readonly destination: string;
  /** How many changes a call should bring, for this engine to work well. Any number is correct. */
  readonly batchSize: number;
  /**
   * Resolves once every change, given oldest first, is durable or accounted for. Repeating a call is harmless.
   * Throws `UNAVAILABLE` when an outage outlasts the retries.
   * `ignoreRevisions` is for a caller who knows that the index's revisions came from another database.
   */
  write(changes: readonly SearchChange[], options?: { ignoreRevisions?: boolean }): Promise<SearchOutcome>;
  /** For each id, the revision of its document or its deletion in the index. It may be called during a write. */
  revisions(ids: readonly string[]): Promise<(number | undefined)[]>;
  ping(): Promise<unknown>;
  /** The ids of the live records with a version in the range, a page at a time. */
  idsWithin(range: VersionRange): AsyncIterable<string[]>;
  /** Makes what was written visible to searches, and closes the connections. */
  close(): Promise<void>;
}

/** What a caller wants to hear of. */
export interface SearchHooks {
  /** Makes this a dry run: nothing is changed, and each line that would be sent comes here instead. */
  dryRun?: (line: string) => void;
  /** Told of each wait for an engine that is busy or away. */
  onRetry?: (message: string) => void;
}

/** As the user gave them, by flag or variable; opening the sink checks them. */
export interface SearchOptions {
  searchApiKey?: string;
  searchCa?: string;
  searchAllow?: string;
  searchFields?: string;
  searchId?: string;
  searchRouting?: string;
  searchWaitSeconds?: string;
  searchRetrySeconds?: string;
}

export function changedId(change: SearchChange): string {
  return 'document' in change ? change.document.id : change.id;
}
