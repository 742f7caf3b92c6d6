import { KeywordError } from '@keytruss/core';
import { type Batch, type InputFile, type ReadOptions, type Rejection, readBatches } from '@keytruss/formats';
import type { Checkpoint } from './checkpoint.ts';
import { deliverEach } from './deliver-each.ts';
import type { Destination, Receipt } from './destination.ts';
import type { Extracted } from './run-task.ts';
import type { TaskPool } from './task-pool.ts';
import type { TextOutput } from './text-file.ts';

const SAVE_INTERVAL_MS = 1000;

export interface Counts {
  read: number;
  written: number;
  deleted: number;
  rejected: number;
  /** Replaced by a newer version, in their own file or at the destination. */
  outdated: number;
  titleOnly: number;
}

export interface Run<Value> {
  files: readonly InputFile[];
  reading: ReadOptions;
  pool: TaskPool<Value>;
  destination: Destination<Value>;
  /** The files whose ends the checkpoint keeps. */
  outputs: { out?: TextOutput; rejects?: TextOutput };
  checkpoint?: Checkpoint;
  onProgress(records: number, share?: number): void;
  onRejection(rejection: Rejection): void;
}

/** Extracts from files into a destination. A damaged file is returned, not thrown, since the counts still hold. */
export async function runExtraction<Value>(run: Run<Value>): Promise<{ counts: Counts; damage?: KeywordError }> {
  const { pool, destination, checkpoint, outputs } = run;
  const counts = { read: 0, written: 0, deleted: 0, rejected: 0, outdated: 0, titleOnly: 0 };

  const reject = async (rejections: Rejection[]): Promise<void> => {
    counts.rejected += rejections.length;
    for (const rejection of rejections) run.onRejection(rejection);
    await outputs.rejects?.write(rejections.map((rejection) => `${JSON.stringify(rejection)}\n`));
  };
  const confirm = async (receipt: Receipt): Promise<void> => {
    counts.written += receipt.written;
    counts.deleted += receipt.deleted;
    await reject(receipt.rejections);
  };
  // The order is the guarantee: the checkpoint never names work that the destination could still lose.
  const save = async (): Promise<void> => {
    if (!checkpoint) return;
    await Promise.all([outputs.out?.sync(), outputs.rejects?.sync()]);
    await checkpoint.save();
  };
  let savedAt = Date.now();
  const deliver = async (batch: Batch<Extracted<Value>>): Promise<void> => {
    counts.read += batch.parsed;
    counts.titleOnly += batch.entries.filter(({ kind }) => kind === 'title-only').length;
    await reject(batch.rejections);
    await confirm(await destination.write(batch.entries));
    run.onProgress(batch.parsed, batch.progress);
    if (!checkpoint) return;
    const isDue = batch.settledRecords !== undefined && Date.now() - savedAt >= SAVE_INTERVAL_MS;
    if (!isDue && !batch.completesFile) return;
    await confirm(await destination.flush());
    await checkpoint.advance(batch, { out: outputs.out?.mark(), rejects: outputs.rejects?.mark() });
    if (!batch.file.series && Date.now() - savedAt < SAVE_INTERVAL_MS) return;
    await save();
    savedAt = Date.now();
  };

  const batches = readBatches(checkpoint?.pending ?? run.files, run.reading, {
    parse: (chunk) => pool.run(chunk),
    ahead: pool.ahead,
    skipRecords: checkpoint?.skipRecords,
    // The next run drops the output from the damaged file on, so nothing may follow it.
    stopAtDamage: checkpoint !== undefined,
  });
  let damage: KeywordError | undefined;
  // What the outputs were cut back to must be on record before they grow again.
  await save();
  try {
    await deliverEach(batches, deliver);
  } catch (error) {
    if (!(error instanceof KeywordError && error.code === 'INVALID_FILE')) throw error;
    damage = error;
  }
  await confirm(await destination.flush());
  await save();
  counts.outdated = counts.read - counts.written - counts.deleted - counts.rejected;
  return { counts, damage };
}
