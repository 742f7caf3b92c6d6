import type { Change } from './changes.ts';
import type { BatchTicket, DeadLetter, Extraction, OutgoingMessage, StoredDocument } from './messages.ts';

/** Why a writer may write: it holds these epochs, by partition; or it replays what came at an earlier time. */
export type WriteGuard = { topic: string; epochs: Map<number, number> } | { asOf: string };

/** Every call that raises a revision also, and atomically, puts it in a batch. */
export interface DocumentStore {
  /** Takes over a partition, and fences off its earlier holders. Gives the new epoch. */
  claim(topic: string, partition: number): Promise<number>;
  /** Stores those changes, one an id, that are newer and differ. Throws `CONFLICT` if an epoch has passed. */
  store(changes: readonly Change[], guard: WriteGuard): Promise<{ accepted: number; batches: BatchTicket[] }>;
  /** Has the current content of these ids published again, under a new revision. */
  republish(ids: readonly string[], options?: { background?: boolean }): Promise<BatchTicket[]>;
  /** The rows of those ids that are known, in no order. */
  current(ids: readonly string[]): Promise<StoredDocument[]>;
}

export interface Backlog {
  batches: number;
  documents: number;
  oldestSeconds: number;
}

/** A batch exists until its results are on the keywords topic. */
export interface BatchStore {
  /** The batches to work on first. */
  pending(): Promise<BatchTicket[]>;
  backlog(options?: { liveOnly?: boolean }): Promise<Backlog>;
  /** The first extraction offered for a batch holds, so that a repeat gives the same results. None if it is done. */
  pin(batchId: string, offer: Extraction): Promise<Extraction | undefined>;
  /** The batch's documents, but for those that have changed since. */
  documents(batchId: string): Promise<StoredDocument[]>;
  /** Gives the batch's age in seconds, unless someone else finished it first. */
  finish(batchId: string): Promise<number | undefined>;
}

export interface ModelSource {
  /** The id of the active model; if there is none, that of `fallback`, which is stored for the scorers. */
  activeId(fallback: { id: string; bytes: Uint8Array }): Promise<string>;
  bytes(id: string): Promise<Uint8Array>;
}

/** What the keywords topic holds for an id. A tombstone has neither model nor keys. */
export interface Sighting {
  id: string;
  revision: number;
  model: string | null;
  /** The keywords' keys, best first, a line each. */
  keys: string | null;
}

export interface SightingStore {
  /** Keeps the highest revision seen of each id. Gives the ids of which a higher one was seen before. */
  record(sightings: readonly Sighting[]): Promise<string[]>;
}

/** Resolves once the messages are durable, in order. Gives those that are too large for the topic. */
export type TopicWriter = <Sent extends OutgoingMessage>(messages: readonly Sent[]) => Promise<Sent[]>;

/** Resolves once the letters are durable. A repeat is harmless. */
export type DeadLetterSink = (letters: readonly DeadLetter[]) => Promise<void>;
