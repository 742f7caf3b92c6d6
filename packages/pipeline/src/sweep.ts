import { type Deletion, KeywordError } from '@keytruss/core';
import { seriesVersion } from '@keytruss/formats';
import type { VersionRange } from './search-sink.ts';

/** Where records are kept: a search index, or the pipeline. */
export interface SweepTarget {
  idsWithin(range: VersionRange): AsyncIterable<string[]>;
  remove(deletions: Deletion[]): Promise<void>;
}

const BATCH_SIZE = 1000;

/** PMIDs with a version that the PubMed reader gave in these years. Other records may share the target. */
async function* pmidsOfYears(target: SweepTarget, from: number, below: number): AsyncGenerator<string> {
  const range = { from: seriesVersion({ year: from, number: 0 }), below: seriesVersion({ year: below, number: 0 }) };
  for await (const ids of target.idsWithin(range)) yield* ids.filter((id) => /^\d+$/.test(id));
}

/** Loading the baseline of `year` (two digits) renews every record that it has; these are the others. */
export async function* leftBehind(target: SweepTarget, year: number): AsyncGenerator<string> {
  const renewed = pmidsOfYears(target, year, year + 1);
  if ((await renewed.next()).done) {
    throw new KeywordError(
      'CONFLICT',
      `no record comes from a pubmed${year}n file; check that this is the right index or pipeline, and load that baseline before the sweep`,
    );
  }
  await renewed.return(undefined);
  yield* pmidsOfYears(target, 1, year);
}

/**
 * Deletes the records left behind, if they are as many as the preview showed. No file says how many files a baseline
 * has, so the user's confirmation of that number is what stands between half a baseline and half of PubMed deleted.
 */
export async function sweep(target: SweepTarget, year: number, confirmedCount: number): Promise<void> {
  const ids: string[] = [];
  for await (const id of leftBehind(target, year)) if (ids.push(id) > confirmedCount) break;
  if (ids.length !== confirmedCount) {
    const found = ids.length > confirmedCount ? `more than ${confirmedCount}` : `${ids.length}, not ${confirmedCount},`;
    throw new KeywordError('CONFLICT', `${found} records are left behind; nothing was removed, so preview again`);
  }
  // Above every file of earlier years, so that none revives a record, and below every file of this one.
  const version = seriesVersion({ year, number: 0 });
  for (let start = 0; start < ids.length; start += BATCH_SIZE) {
    await target.remove(ids.slice(start, start + BATCH_SIZE).map((id) => ({ id, deleted: true, version })));
  }
}
