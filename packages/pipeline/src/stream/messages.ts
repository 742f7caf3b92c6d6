import { type ErrorCode, type InputRecord, KeywordError, type KeywordResult, type Settings } from '@keytruss/core';
import * as z from 'zod/mini';

/** A record read from a topic. */
export interface Message {
  topic: string;
  partition: number;
  offset: string;
  key: Buffer | null;
  value: Buffer | null;
  headers?: Record<string, unknown>;
}

/** A record to write to a topic. A null value is a tombstone. */
export interface OutgoingMessage {
  key: string | Buffer | null;
  value: string | Buffer | null;
  headers?: Record<string, string>;
}

const SHAPE_HEADER = 'keytruss-shape';

/**
 * A record for the documents topic, marked so that ingest maps no fields of it and reads no markup: that was done.
 * A deletion goes as JSON too, since a tombstone could not carry its version.
 */
export function standardMessage(record: InputRecord): OutgoingMessage {
  return { key: record.id, value: JSON.stringify(record), headers: { [SHAPE_HEADER]: 'standard' } };
}

export function hasStandardShape({ headers }: Message): boolean {
  return String(headers?.[SHAPE_HEADER]) === 'standard';
}

/** The current state of an id. */
export interface StoredDocument {
  id: string;
  revision: number;
  version: number | null;
  /** The JSON of a `KeywordDocument`; null once deleted. */
  content: string | null;
}

/** Names the revisions that await publishing together. A background batch yields to live traffic. */
export interface BatchTicket {
  id: string;
  background: boolean;
}

/** All that decides a document's keywords, besides the document. */
export interface Extraction {
  /** Null when the method needs no model. */
  modelId: string | null;
  settings: Settings;
}

/** What a step made of one document, or why that document cannot be processed. */
export type Outcome = string | { failure: string };

/** Raise this when the job, or the layout of an analysis, changes. A scorer drops other formats, to be redone. */
export const SCORE_JOB_FORMAT = 1;

/** From a graph-worker to a scorer. The documents themselves stay in Postgres. */
export interface ScoreJob {
  format: typeof SCORE_JOB_FORMAT;
  batchId: string;
  extraction: Extraction;
  /** By document id: its analysis, in base64. */
  analyses: [string, Outcome][];
}

export interface DeadLetter {
  /** The service that gave up on it. */
  stage: string;
  /** Where it came from: `topic:partition:offset`, or the revision of a stored document. */
  source: string;
  code: ErrorCode;
  reason: string;
  key: Buffer | null;
  value: Buffer | null;
  /** Its fields are mapped already, and a replay must not map them again. */
  standard: boolean;
}

export function deadLetterOf(stage: string, message: Message, code: ErrorCode, reason: string): DeadLetter {
  const { topic, partition, offset, key, value } = message;
  const source = `${topic}:${partition}:${offset}`;
  return { stage, source, code, reason, key, value, standard: hasStandardShape(message) };
}

/** The dead letter of a stored document. */
export function letterOf(stage: string, document: StoredDocument, code: ErrorCode, reason: string): DeadLetter {
  const { id, revision, content } = document;
  const value = content === null ? null : Buffer.from(content);
  return { stage, source: `revision ${revision}`, code, reason, key: Buffer.from(id), value, standard: true };
}

/** A record of the keywords topic. A tombstone has no result. */
export interface Publication {
  id: string;
  revision: number;
  result?: KeywordResult;
}

const resultSchema = z.object({ model: z.string(), keywords: z.array(z.object({ key: z.string() })) });

/** Reads a record of the keywords topic, or throws `INVALID_RECORD` for one that no scorer wrote. */
export function readPublication({ key, value, headers }: Message): Publication {
  const revision = String(headers?.revision);
  try {
    if (key === null || !/^\d{1,9}$/.test(revision)) throw new Error('it lacks a key or a revision');
    const result = value === null ? undefined : JSON.parse(value.toString());
    if (value !== null) resultSchema.parse(result);
    return { id: checkId(key.toString()), revision: Number(revision), result };
  } catch (cause) {
    throw new KeywordError('INVALID_RECORD', `not a result of this pipeline: ${(cause as Error).message}`, { cause });
  }
}

const MAX_ID_BYTES = 1024;

/** Refuses an id that Postgres cannot index. Mending it instead could make two documents one. */
export function checkId(id: string): string {
  if (id.includes('\0') || !id.isWellFormed() || Buffer.byteLength(id) > MAX_ID_BYTES) {
    throw new KeywordError('INVALID_RECORD', `an id must be text of at most ${MAX_ID_BYTES} bytes, without NUL`);
  }
  return id;
}
