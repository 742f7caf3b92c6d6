import { KeywordError } from '@keytruss/core';
import {
  type Chunk,
  type Entry,
  fileChunks,
  type ParsedChunk,
  parseChunk,
  type Rejection,
  type Versioned,
} from './chunks.ts';
import { LatestVersions } from './latest-versions.ts';
import { type InputFile, type ListOptions, listFiles } from './list-files.ts';
import { mapAhead } from './map-ahead.ts';
import { checkReadOptions, type ReadOptions } from './read-options.ts';
import { systemReason } from './system-reason.ts';

/** Consecutive records of one file. It may be empty, and then only reports progress. */
export interface Batch<Item = Entry> {
  file: InputFile;
  entries: Item[];
  rejections: Rejection[];
  /** Records parsed since the last batch. PubMed's come out later, when their file ends. */
  parsed: number;
  /** The share of all the input's bytes that has been read, from 0 to 1. Unknown for a pipe. */
  progress?: number;
  /** With this batch, everything in the file's first so many records has been given out. */
  settledRecords?: number;
  /** This batch ends its file, and the file was sound. */
  completesFile: boolean;
}

export interface BatchPlan<Item> {
  parse(chunk: Chunk): Promise<ParsedChunk<Item>>;
  /** How many chunks may be under way at once. */
  ahead: number;
  /** Records of the first file to leave out. */
  skipRecords?: number;
  /** Read no further file after a damaged one. */
  stopAtDamage?: boolean;
}

/** A chunk, or without one the end of its file. */
interface Step {
  file: InputFile;
  bytesRead: number;
  chunk?: Chunk;
  damage?: string;
}

const MAX_BATCH_ENTRIES = 1000;

async function* steps(files: readonly InputFile[], options: ReadOptions, skipRecords = 0): AsyncIterable<Step> {
  let bytesRead = 0;
  for (const file of files) {
    let damage: string | undefined;
    try {
      const chunks = fileChunks(file, options, file === files[0] ? skipRecords : 0, (bytes) => (bytesRead += bytes));
      for await (const chunk of chunks) yield { file, bytesRead, chunk };
    } catch (error) {
      // Ours, the system's and the parsers' errors all have a code. One without is a bug.
      if (!(error instanceof Error && 'code' in error)) throw error;
      damage = `${file.path === '-' ? 'stdin' : file.path}: ${systemReason(error)}`;
    }
    yield { file, bytesRead, damage };
  }
}

/**
 * Reads files in order, through a `parse` that may run elsewhere. A damaged file gives its records up to the damage,
 * the other files are read, and then an `INVALID_FILE` error names it. A damaged NLM file ends the reading at once,
 * since the files after it must not be applied before it.
 */
export async function* readBatches<Item extends Versioned>(
  files: readonly InputFile[],
  options: ReadOptions,
  plan: BatchPlan<Item>,
): AsyncIterable<Batch<Item>> {
  const totalBytes = files.reduce((sum, file) => sum + (file.size ?? Number.NaN), 0);
  const parsedSteps = mapAhead(steps(files, options, plan.skipRecords), plan.ahead, async ({ chunk, ...step }) => ({
    ...step,
    lastNumber: chunk && chunk.firstNumber + chunk.lengths.length - 1,
    ...(chunk ? await plan.parse(chunk) : { entries: [], rejections: [] }),
  }));
  const damages = new Map<InputFile, string>();
  let versions = new LatestVersions<Item>();
  for await (const { file, bytesRead, lastNumber, entries, rejections, damage } of parsedSteps) {
    if (damages.has(file)) continue;
    const isEnd = lastNumber === undefined || damage !== undefined;
    const progress = totalBytes > 0 ? Math.min(1, bytesRead / totalBytes) : undefined;
    const settled = versions.settle(entries, isEnd);
    while (settled.length > MAX_BATCH_ENTRIES) {
      const part = settled.splice(0, MAX_BATCH_ENTRIES);
      yield { file, entries: part, rejections: [], parsed: 0, progress, completesFile: false };
    }
    yield {
      file,
      entries: settled,
      rejections,
      parsed: entries.length + rejections.length,
      progress,
      settledRecords: isEnd || versions.isHolding ? undefined : lastNumber,
      completesFile: isEnd && damage === undefined,
    };
    if (isEnd) versions = new LatestVersions();
    if (damage === undefined) continue;
    const stops = (plan.stopAtDamage || file.series) && file !== files.at(-1);
    damages.set(file, stops ? `${damage}; the files after it were not read` : damage);
    if (stops) break;
  }
  if (damages.size > 0) throw new KeywordError('INVALID_FILE', [...damages.values()].join('\n'));
}

/** The records of files, folders and `-` for standard input, in order and in batches. See `readBatches`. */
export async function* readRecords(
  paths: readonly string[],
  options: ReadOptions & ListOptions = {},
): AsyncIterable<Batch> {
  checkReadOptions(options);
  const files = await listFiles(paths, options);
  yield* readBatches(files, options, { parse: (chunk) => parseChunk(chunk, options), ahead: 2 });
}
