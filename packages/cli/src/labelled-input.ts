import type { Corpus } from '@keytruss/core/learning';
import { readRecords } from '@keytruss/formats';
import { openSpool } from '@keytruss/pipeline/learning';
import type { OptionValues } from 'commander';
import { EXIT } from './exit.ts';
import { formatCount, Progress } from './progress.ts';
import { readerOptions } from './reader-options.ts';

/** Reads files once, and lends their current labelled documents to `use`. */
export async function withLabelledDocuments(
  paths: readonly string[],
  flags: OptionValues,
  use: (corpus: Corpus, progress: Progress) => Promise<void>,
): Promise<void> {
  const options = readerOptions(flags);
  const progress = new Progress();
  const spool = await openSpool();
  try {
    let read = 0;
    let rejected = 0;
    for await (const { entries, rejections, parsed, progress: share } of readRecords(paths, options)) {
      await spool.add(entries.map(({ record }) => record));
      for (const rejection of rejections) progress.reject(rejection);
      read += entries.length;
      rejected += rejections.length;
      progress.advance(parsed, share);
    }
    progress.note(
      `${formatCount(read)} read, ${formatCount(spool.size())} current and with keywords, ${formatCount(rejected)} rejected`,
    );
    await use(spool.corpus, progress);
    if (rejected > 0) process.exitCode = EXIT.rejected;
  } finally {
    progress.clear();
    await spool.close();
  }
}
