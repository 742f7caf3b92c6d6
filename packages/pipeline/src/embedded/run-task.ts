import { type Extractor, type InputRecord, isDeletion, KeywordError } from '@keytruss/core';
import {
  type Chunk,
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

/** Bytes to parse, or records as they are. */
export type Task = Chunk | InputRecord[];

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
  const extract = (record: InputRecord, pmidVersion?: number, place?: Place): Extracted<Shaped<Name>> => {
    const change = isDeletion(record) ? record : { document: record, result: extractor.extract(record) };
    const kind = isDeletion(record) ? 'deletion' : record.title && !record.text ? 'title-only' : 'document';
    return { id: record.id, pmidVersion, kind, value: SHAPES[job.shape](change) as Shaped<Name>, place };
  };
  if (Array.isArray(task)) return { entries: task.map((record) => extract(record)), rejections: [] };
  const parsed = await parseChunk(task, job.reading);
  const entries = parsed.entries.flatMap(({ record, pmidVersion, place }) => {
    try {
      return extract(record, pmidVersion, job.shape === 'change' ? place : undefined);
    } catch (error) {
      // The extractor has a limit of its own on text, whatever the readers let through.
      if (!(error instanceof KeywordError)) throw error;
      parsed.rejections.push({ ...place, code: error.code, reason: error.message });
      return [];
    }
  });
  return { ...parsed, entries };
}
