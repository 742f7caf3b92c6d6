import type { Keyword } from '@keytruss/core';
import type { VersionRange } from '@keytruss/pipeline';

export type Source = Record<string, unknown>;

/** Where a document lives in an index. */
export interface Address {
  id: string;
  routing?: string;
}

export interface HeldDocument {
  source: Source;
  /** What the engine needs back in order to change this very document. */
  handle: Source;
}

/** `put` writes a whole document; `patch` sets some fields, and clears those that are null. */
export interface Operation {
  kind: 'put' | 'patch' | 'delete';
  address: Address;
  /** The document as last read. An engine that can, fails the operation if it has changed since. */
  held?: HeldDocument;
  source?: Source;
}

export interface Failure {
  reason: string;
  retryable: boolean;
}

/** One index, as a store of documents. Replies are in the order of the arguments. */
export interface DocumentStore {
  read(addresses: Address[], fields: string[]): Promise<(HeldDocument | undefined)[]>;
  apply(operations: Operation[]): Promise<(Failure | undefined)[]>;
}

/** What differs between search engines, once the index has been checked or created. */
export interface Engine {
  /** Whether we created the index. */
  ours: boolean;
  /** Differs once the index has been deleted and made again. */
  incarnation: string;
  /** Where the server describes the index. */
  path: string;
  batchSize: number;
  documents: DocumentStore;
  /** A side index for what no document can hold. It is created by its first write. */
  ledger: DocumentStore;
  acceptsId(id: string): boolean;
  encodeScores(keywords: Keyword[]): unknown;
  encodeMeta(meta: Source): Promise<unknown>;
  idsWithin(range: VersionRange): AsyncIterable<string[]>;
  refresh(): Promise<void>;
}

/** The layout of our documents and of the ledger's entries. */
export const FORMAT_VERSION = 1;

export function ledgerName(index: string): string {
  return `${index}-keytruss-ledger`;
}
