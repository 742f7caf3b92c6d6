import { resolve } from 'node:path';
import type { SearchSink } from '@keytruss/pipeline';
import {
  type Counts,
  CSV_HEADER,
  createExtractor,
  createTaskPool,
  type Destination,
  type OutputMark,
  openCheckpoint,
  openTextFile,
  reachesMark,
  runExtraction,
  type Shape,
  type Shaped,
  searchDestination,
  streamOutput,
  type TextOutput,
  textDestination,
} from '@keytruss/pipeline/embedded';
import { EXIT } from '../exit.ts';
import { extractionOptions } from '../extraction-options.ts';
import { formatCount, formatDuration, Progress } from '../progress.ts';
import { readerOptions } from '../reader-options.ts';
import { checkFlags, type Flags, inputFiles, type TextShape } from './extract-inputs.ts';

function textShape({ outputFormat, out }: Flags): TextShape {
  if (outputFormat) return outputFormat;
  if (out) return /\.csv$/i.test(out) ? 'csv' : 'jsonl';
  return process.stdout.isTTY ? 'table' : 'jsonl';
}

async function openSink(url: string, flags: Flags, progress: Progress): Promise<SearchSink> {
  const { openSearchSink } = await import('@keytruss/adapters/search');
  return openSearchSink(url, flags, {
    dryRun: flags.dryRun ? (line) => process.stdout.write(`${line}\n`) : undefined,
    onRetry: (message) => progress.note(message),
  });
}

/** Unlike the results, a list of rejections may be cleared away between runs. */
async function openRejects(path: string, mark?: OutputMark): Promise<TextOutput> {
  return openTextFile(path, mark && (await reachesMark(path, mark)) ? mark : undefined);
}

function summary({ read, written, deleted, rejected, outdated, titleOnly }: Counts, seconds: number): string {
  const counts = Object.entries({ read, written, deleted, rejected, ...(outdated > 0 && { outdated }) });
  const parts = counts.map(([name, count]) => `${formatCount(count)} ${name}`).join(', ');
  return `${parts} in ${formatDuration(seconds)}${titleOnly > 0 ? `; ${formatCount(titleOnly)} had a title only` : ''}`;
}

export async function extract(paths: string[], flags: Flags): Promise<void> {
  checkFlags(paths, flags);
  const extraction = extractionOptions(flags);
  const reading = { ...readerOptions(flags), requireIds: flags.to !== undefined && !flags.pathIds };
  const progress = new Progress();
  const files = await inputFiles(paths.length > 0 ? paths : ['-'], flags, reading, progress);
  const extractor = await createExtractor(extraction);
  const shape = textShape(flags);
  const closers: (() => Promise<void>)[] = [];
  const closing = <Resource extends { close(): Promise<void> }>(resource: Resource): Resource => {
    closers.unshift(() => resource.close());
    return resource;
  };

  try {
    const sink = flags.to ? closing(await openSink(flags.to, flags, progress)) : undefined;
    const identity = {
      destination: sink?.destination ?? `${resolve(flags.out ?? '')} (${shape})`,
      model: extractor.modelId,
      ...extractor.settings,
      ...reading,
      // It changes no result, so it may differ from run to run.
      allowGaps: undefined,
    };
    const saved = flags.checkpoint
      ? closing(await openCheckpoint(flags.checkpoint, identity, files, reading))
      : undefined;
    if (saved && saved.pending.length < files.length) {
      progress.note(`${files.length - saved.pending.length} of ${files.length} files are done already`);
    }
    const checkpoint = saved && flags.dryRun ? { ...saved, save: async () => {} } : saved;
    const rejects =
      flags.rejects && !flags.dryRun ? closing(await openRejects(flags.rejects, saved?.marks.rejects)) : undefined;

    const run = async <Name extends Shape>(
      name: Name,
      destination: Destination<Shaped<Name>>,
      out?: TextOutput,
    ): Promise<void> => {
      const sharesScreen = !flags.out && process.stdout.isTTY && (!sink || flags.dryRun);
      const { counts, damage } = await runExtraction({
        files,
        reading,
        pool: closing(
          createTaskPool({ extraction, reading, shape: name }, extractor, flags.threads, saved?.pending ?? files),
        ),
        destination,
        outputs: { out, rejects },
        checkpoint,
        onProgress: sharesScreen ? () => {} : (records, share) => progress.advance(records, share),
        onRejection: (rejection) => progress.reject(rejection),
      });
      progress.note(`${flags.dryRun ? 'dry run: ' : ''}${summary(counts, progress.seconds)}`);
      if (damage) throw damage;
      if (counts.rejected > 0) process.exitCode = EXIT.rejected;
    };

    if (sink) return await run('change', searchDestination(sink));
    const out = flags.out ? closing(await openTextFile(flags.out, saved?.marks.out)) : streamOutput(process.stdout);
    // Excel reads a file as UTF-8 only if it starts with a byte order mark.
    if (shape === 'csv' && !out.mark()) await out.write([flags.out ? `\ufeff${CSV_HEADER}` : CSV_HEADER]);
    await run(shape, textDestination(out), out);
  } finally {
    progress.clear();
    for (const close of closers) await close();
  }
}
