import type { Rejection } from '@keytruss/formats';
import type { SearchChange, SearchSink } from '../search-sink.ts';
import type { Extracted } from './run-task.ts';
import type { TextOutput } from './text-file.ts';

/** What a destination has confirmed. */
export interface Receipt {
  written: number;
  deleted: number;
  rejections: Rejection[];
}

export interface Destination<Value> {
  /** May keep entries back, to send them with later ones. */
  write(entries: Extracted<Value>[]): Promise<Receipt>;
  /** Sends whatever was kept back. */
  flush(): Promise<Receipt>;
}

const NOTHING: Receipt = { written: 0, deleted: 0, rejections: [] };

export function textDestination(output: TextOutput): Destination<string> {
  return {
    async write(entries) {
      await output.write(entries.map(({ value }) => value));
      const deleted = entries.filter(({ kind }) => kind === 'deletion').length;
      return { ...NOTHING, written: entries.length - deleted, deleted };
    },
    flush: async () => NOTHING,
  };
}

export function searchDestination(sink: SearchSink): Destination<SearchChange> {
  const waiting: Extracted<SearchChange>[] = [];
  const flush = async (): Promise<Receipt> => {
    if (waiting.length === 0) return NOTHING;
    const entries = waiting.splice(0);
    const { written, deleted, refused } = await sink.write(entries.map(({ value }) => value));
    const places = new Map(entries.map(({ id, place }) => [id, place]));
    const rejections = refused.map(
      ({ id, reason }): Rejection => ({
        ...(places.get(id) ?? { path: sink.destination, number: 0 }),
        code: 'INVALID_RECORD',
        reason: `the index refused ${id}: ${reason}`,
      }),
    );
    return { written, deleted, rejections };
  };
  return {
    async write(entries) {
      for (const entry of entries) waiting.push(entry);
      return waiting.length >= sink.batchSize ? flush() : NOTHING;
    },
    flush,
  };
}
