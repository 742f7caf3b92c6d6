import { type Extractor, isDeletion, KeywordError } from '@keytruss/core';
import {
  type Chunk,
  type Entry,
  type ParsedChunk,
  type Place,
  parseChunk,
  type ReadOptions,
  type Versioned,
} from '@keytruss/formats';
import type { ExtractorOptions } from '../create-extractor.ts';
import { SHAPES, type Shape, type Shaped } from './shapes.ts';

/** What is the same for every task of a run. It is plain data, since it crosses to the workers. */
export interface Job<Name extends Shape = Shape> {
  extraction: ExtractorOptions;
  reading: ReadOptions;
  shape: Name;
}

export type Placed = Pick<Entry, 'record' | 'place' | 'pmidVersion'>;

/** Bytes to parse, or records as they are. */
export type Task = Chunk | Placed[];

export interface Extracted<Value> extends Versioned {
  kind: 'document' | 'title-only' | 'deletion';
  value: Value;
  /** Only where the destination can still refuse the record. */
  place?: Place;
}

export async function runTask<Name extends Shape>(
  task: Task,
  job: Job<Name>,
  extractor: Extractor,
): Promise<ParsedChunk<Extracted<Shaped<Name>>>> {
  const parsed: ParsedChunk<Placed> = Array.isArray(task)
    ? { entries: task, rejections: [] }
    : await parseChunk(task, job.reading);
  const entries: Extracted<Shaped<Name>>[] = [];
  for (const { record, pmidVersion, place } of parsed.entries) {
    try {
      const change = isDeletion(record) ? record : { document: record, result: extractor.extract(record) };
      const kind = isDeletion(record) ? 'deletion' : record.title && !record.text ? 'title-only' : 'document';
      const value = SHAPES[job.shape](change) as Shaped<Name>;
      entries.push({ id: record.id, pmidVersion, kind, value, place: job.shape === 'change' ? place : undefined });
    } catch (error) {
      // The extractor has a limit of its own on text, whatever the readers let through.
      if (!(error instanceof KeywordError)) throw error;
      parsed.rejections.push({ ...place, code: error.code, reason: error.message });
    }
  }
  return { ...parsed, entries };
}
