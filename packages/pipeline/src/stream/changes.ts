import { isUtf8 } from 'node:buffer';
import { type InputRecord, isDeletion, KeywordError } from '@keytruss/core';
import { parseRecord, type RecordOptions } from '@keytruss/formats';
import { checkId, type DeadLetter } from './messages.ts';

/** A new state for an id. */
export interface Change {
  id: string;
  version: number | null;
  /** The document's JSON; null for a deletion. */
  content: string | null;
  labelled: boolean;
  /** A record without a version led up to this state, so the stored version has no say. */
  overrides: boolean;
}

/** Postgres reads neither NUL nor half a surrogate pair in JSON. U+FFFD in their place keeps keywords and offsets. */
function storable(text: string | undefined): string | undefined {
  return text?.toWellFormed().replaceAll('\0', '\uFFFD');
}

type Input = Pick<DeadLetter, 'key' | 'value' | 'standard'>;

function readRecord({ key, value }: Input, options: RecordOptions): InputRecord {
  const keyId = key?.length && isUtf8(key) ? key.toString() : undefined;
  if (value !== null) return parseRecord(value, options, keyId);
  if (keyId === undefined) throw new KeywordError('INVALID_RECORD', 'a tombstone needs the id as its key');
  return { id: keyId, deleted: true };
}

/** Reads a record of the documents topic, or throws a `KeywordError` that says what is wrong with it. */
export function readChange(input: Input, options: RecordOptions): Change {
  const record = readRecord(input, input.standard ? { maxRecordBytes: options.maxRecordBytes } : options);
  const identity = { id: checkId(record.id), version: record.version ?? null, overrides: record.version === undefined };
  if (isDeletion(record)) return { ...identity, content: null, labelled: false };
  const content = JSON.stringify({ ...record, title: storable(record.title), text: storable(record.text) });
  return { ...identity, content, labelled: Boolean(record.keywords?.length) };
}

/**
 * One change an id, with the effect of applying all in order: the version decides where both sides have one, and
 * otherwise, or in a tie, the later wins.
 */
export function newestChanges(changes: readonly Change[]): Change[] {
  const newest = new Map<string, Change>();
  for (const change of changes) {
    const earlier = newest.get(change.id);
    if (earlier && earlier.version !== null && change.version !== null && change.version < earlier.version) continue;
    newest.set(change.id, earlier?.overrides ? { ...change, overrides: true } : change);
  }
  return [...newest.values()];
}
