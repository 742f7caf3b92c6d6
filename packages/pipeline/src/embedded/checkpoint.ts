import { readFile, rename, stat, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { KeywordError } from '@keytruss/core';
import {
  type Batch,
  checkSeries,
  fileChecksum,
  type InputFile,
  type ReadOptions,
  seriesVersion,
} from '@keytruss/formats';
import * as z from 'zod/mini';
import { lockFile } from './file-lock.ts';

const FORMAT_VERSION = 1;

const markSchema = z.optional(z.object({ size: z.number(), ending: z.string() }));
const marksSchema = z.object({ out: markSchema, rejects: markSchema });
const fileSchema = z.object({
  path: z.string(),
  md5: z.string(),
  /** Size and change time. While they stay the same, the checksum need not be taken again. */
  stamp: z.string(),
  series: z.optional(z.object({ year: z.number(), number: z.number() })),
});
const stateSchema = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  run: z.record(z.string(), z.unknown()),
  done: z.array(fileSchema),
  /** Where the output files ended after the last file that is done. */
  marks: marksSchema,
  partial: z.optional(z.object({ file: fileSchema, records: z.number(), marks: marksSchema })),
});

export type OutputMarks = z.infer<typeof marksSchema>;
type FileState = z.infer<typeof fileSchema>;
type State = z.infer<typeof stateSchema>;

export interface Checkpoint {
  /** The files still to read, how many records of the first are done, and where the outputs go on. */
  readonly pending: InputFile[];
  readonly skipRecords: number;
  readonly marks: OutputMarks;
  /** Notes that a batch has gone to the outputs, which now end at these marks. */
  advance(batch: Batch<unknown>, marks: OutputMarks): Promise<void>;
  /** Call only once the outputs have confirmed all that was noted. */
  save(): Promise<void>;
  close(): Promise<void>;
}

function conflict(reason: string): KeywordError {
  return new KeywordError('CONFLICT', `${reason}; to start again, use a new checkpoint`);
}

/** An NLM file is the same file in any folder. */
function keyOf({ path, series }: InputFile): string | number {
  return series ? seriesVersion(series) : resolve(path);
}

async function stampOf(path: string): Promise<string> {
  const { size, ctimeMs } = await stat(path);
  return `${size} ${ctimeMs}`;
}

async function isUnchanged(file: InputFile, known: FileState): Promise<boolean> {
  const stamp = await stampOf(file.path);
  if (stamp !== known.stamp && (await fileChecksum(file.path)) !== known.md5) return false;
  known.stamp = stamp;
  return true;
}

async function loadState(path: string, run: Record<string, unknown>): Promise<State> {
  const json = await readFile(path, 'utf8').catch((error) => {
    if (error.code !== 'ENOENT') throw error;
  });
  if (!json) return { formatVersion: FORMAT_VERSION, run, done: [], marks: {} };
  let state: State;
  try {
    state = stateSchema.parse(JSON.parse(json));
  } catch (cause) {
    throw new KeywordError('INVALID_FILE', `${path} is no checkpoint that this version of keytruss can read`, {
      cause,
    });
  }
  for (const name of Object.keys({ ...run, ...state.run })) {
    const [then, now] = [state.run[name], run[name]].map((value) => JSON.stringify(value) ?? 'none');
    if (then === now) continue;
    throw conflict(`the checkpoint ${path} was made with ${name} ${then.slice(0, 200)}, not ${now.slice(0, 200)}`);
  }
  return state;
}

async function pendingFiles(files: readonly InputFile[], state: State, options: ReadOptions): Promise<InputFile[]> {
  const done = new Map(state.done.map((file) => [keyOf(file), file]));
  const pending: InputFile[] = [];
  for (const file of files) {
    if (file.size === undefined) throw new KeywordError('INVALID_OPTION', 'a checkpoint needs files, not a pipe');
    const known = done.get(keyOf(file));
    if (!known) pending.push(file);
    else if (!(await isUnchanged(file, known))) throw conflict(`${file.path} has changed since the checkpoint read it`);
  }
  const last = state.done.findLast(({ series }) => series);
  const next = pending.find(({ series }) => series);
  if (last?.series && next?.series) {
    if (seriesVersion(next.series) < seriesVersion(last.series)) {
      throw conflict(`${next.path} is older than ${last.path}, which is done, and would bring back old records`);
    }
    if (next.series.year !== last.series.year && !options.allowGaps) {
      throw conflict(`${next.path} is of a newer baseline year than the checkpoint's files`);
    }
    if (!options.allowGaps) checkSeries([last.series, next.series]);
  }
  return pending;
}

async function resume(path: string, state: State, pending: InputFile[]): Promise<Omit<Checkpoint, 'close'>> {
  const { partial } = state;
  const [first] = pending;
  // A file that was replaced, as a damaged one would be, is done again from its start.
  const goesOn = partial && first && keyOf(first) === keyOf(partial.file) && (await isUnchanged(first, partial.file));
  if (!goesOn) state.partial = undefined;
  const stamps = new Map<InputFile, string>();
  for (const file of pending) stamps.set(file, await stampOf(file.path));

  const describe = async (file: InputFile): Promise<FileState> => {
    const md5 = state.partial?.file.md5 ?? (await fileChecksum(file.path));
    const stamp = await stampOf(file.path);
    if (stamp !== stamps.get(file))
      throw new KeywordError('CONFLICT', `${file.path} changed during the run; run again`);
    return { path: resolve(file.path), md5, stamp, series: file.series };
  };
  return {
    pending,
    skipRecords: state.partial?.records ?? 0,
    marks: (state.partial ?? state).marks,
    async advance({ file, completesFile, settledRecords }, marks) {
      if (completesFile) {
        state.done.push(await describe(file));
        state.marks = marks;
        state.partial = undefined;
      } else if (settledRecords !== undefined) {
        state.partial = { file: state.partial?.file ?? (await describe(file)), records: settledRecords, marks };
      }
    },
    async save() {
      await writeFile(`${path}.new`, `${JSON.stringify(state)}\n`, { flush: true });
      await rename(`${path}.new`, path);
    },
  };
}

/**
 * Locks a checkpoint and works out what is left to do. `run` holds all that shapes the output (destination, model,
 * options), and must be what the checkpoint was made with.
 */
export async function openCheckpoint(
  path: string,
  run: Record<string, unknown>,
  files: readonly InputFile[],
  options: ReadOptions,
): Promise<Checkpoint> {
  const release = await lockFile(path);
  try {
    const state = await loadState(path, run);
    return { ...(await resume(path, state, await pendingFiles(files, state, options))), close: release };
  } catch (error) {
    await release();
    throw error;
  }
}
