import { type InputRecord, KeywordError } from '@keytruss/core';
import {
  checkReadOptions,
  describePlace,
  listFiles,
  mapAhead,
  type ReadOptions,
  type Rejection,
  readBatches,
  readRecords,
} from '@keytruss/formats';
import { createExtractor, type ExtractorOptions } from '../create-extractor.ts';
import type { Placed } from './run-task.ts';
import type { Output } from './shapes.ts';
import { createTaskPool } from './task-pool.ts';

const RECORDS_PER_TASK = 128;

export interface StreamOptions extends ExtractorOptions {
  /** One a core by default. None is started for a small input. */
  threads?: number;
}

export interface FileOptions extends ReadOptions {
  /** Hears of each bad record, and lets the others go on. Without it, the first one is thrown. */
  onRejection?: (rejection: Rejection) => void;
}

/** The entries of some batches, one by one. */
async function* entriesOf<Item, Value>(
  batches: AsyncIterable<{ entries: Item[]; rejections: Rejection[] }>,
  pick: (entry: Item) => Value,
  onRejection: FileOptions['onRejection'],
): AsyncIterable<Value> {
  for await (const { entries, rejections } of batches) {
    for (const rejection of rejections) {
      if (!onRejection) throw new KeywordError(rejection.code, `${describePlace(rejection)}: ${rejection.reason}`);
      onRejection(rejection);
    }
    for (const entry of entries) yield pick(entry);
  }
}

async function* inGroups(records: Iterable<InputRecord> | AsyncIterable<InputRecord>): AsyncIterable<Placed[]> {
  const group: Placed[] = [];
  let number = 0;
  try {
    for await (const record of records) {
      group.push({ record, place: { path: 'stream', number: ++number } });
      if (group.length === RECORDS_PER_TASK) yield group.splice(0);
    }
  } finally {
    // A source that fails still gets the results of what it gave.
    if (group.length > 0) yield group;
  }
}

/** Extracts from a stream of records on all cores. Results come in input order, and deletions pass through. */
export async function* extractStream(
  records: Iterable<InputRecord> | AsyncIterable<InputRecord>,
  { threads, ...extraction }: StreamOptions = {},
  { onRejection }: Pick<FileOptions, 'onRejection'> = {},
): AsyncIterable<Output> {
  const pool = createTaskPool({ extraction, reading: {}, shape: 'output' }, await createExtractor(extraction), threads);
  try {
    const batches = mapAhead(inGroups(records), pool.ahead, (group) => pool.run(group));
    yield* entriesOf(batches, ({ value }) => value, onRejection);
  } finally {
    await pool.close();
  }
}

/** As `extractStream` over the records of files and folders, but faster: the workers parse too. */
export async function* extractFiles(
  paths: readonly string[],
  { threads, ...extraction }: StreamOptions = {},
  { onRejection, ...reading }: FileOptions = {},
): AsyncIterable<Output> {
  checkReadOptions(reading);
  const files = await listFiles(paths, reading);
  const pool = createTaskPool(
    { extraction, reading, shape: 'output' },
    await createExtractor(extraction),
    threads,
    files,
  );
  try {
    const batches = readBatches(files, reading, { parse: (chunk) => pool.run(chunk), ahead: pool.ahead });
    yield* entriesOf(batches, ({ value }) => value, onRejection);
  } finally {
    await pool.close();
  }
}

/** The documents and deletions in files and folders, in order. */
export function readFiles(
  paths: readonly string[],
  { onRejection, ...reading }: FileOptions = {},
): AsyncIterable<InputRecord> {
  return entriesOf(readRecords(paths, reading), ({ record }) => record, onRejection);
}
