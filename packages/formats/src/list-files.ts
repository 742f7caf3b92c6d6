import { type Stats, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { KeywordError } from '@keytruss/core';
import { checkSeries, type SeriesPlace, seriesPlace, seriesVersion } from './nlm-series.ts';
import type { ReadOptions } from './read-options.ts';
import { systemReason } from './system-reason.ts';

export interface InputFile {
  /** As the user gave it; `-` is standard input. */
  path: string;
  /** Bytes on disk. Unknown for a pipe. */
  size?: number;
  series?: SeriesPlace;
}

export interface ListOptions extends Pick<ReadOptions, 'allowGaps'> {
  /** Hears of each file in a folder that is left out for its extension. */
  onSkip?: (path: string) => void;
}

const READABLE = /\.(jsonl|ndjson|json|xml|nbib|medline|ris|csv|tsv|tab|txt|text|md|markdown|html?)(\.gz)?$/i;
const CHECKSUM = /\.md5$/i;
const NLM_COMPANION = /^readme|_stats\.html$/i;

function statInput(path: string): Stats {
  try {
    return statSync(path);
  } catch (cause) {
    throw new KeywordError('INVALID_FILE', `${path}: ${systemReason(cause)}`, { cause });
  }
}

function describe(path: string, stats: Stats): InputFile {
  return { path, size: stats.isFile() ? stats.size : undefined, series: seriesPlace(path) };
}

async function listFolder(folder: string, options: ListOptions, visited: Set<string>): Promise<InputFile[]> {
  const names = (await readdir(folder)).sort();
  const isNlmFolder = names.some(seriesPlace);
  const files: InputFile[][] = [];
  for (const name of names) {
    const path = join(folder, name);
    if (name.startsWith('.') || CHECKSUM.test(name) || (isNlmFolder && NLM_COMPANION.test(name))) continue;
    const stats = statInput(path);
    if (stats.isDirectory()) {
      // A link may lead back up the tree.
      const identity = `${stats.dev}:${stats.ino}`;
      if (!visited.has(identity)) files.push(await listFolder(path, options, visited.add(identity)));
    } else if (READABLE.test(name)) files.push([describe(path, stats)]);
    else options.onSkip?.(path);
  }
  return files.flat();
}

async function listPath(path: string, options: ListOptions): Promise<InputFile[]> {
  if (path === '-') return [{ path }];
  const stats = statInput(path);
  // A shell pattern such as baseline/* names the checksum files too.
  if (!stats.isDirectory()) return CHECKSUM.test(path) ? [] : [describe(path, stats)];
  return listFolder(path, options, new Set([`${stats.dev}:${stats.ino}`]));
}

/** Puts NLM's files in their own order, in the positions that they hold among the others. */
function orderSeries(files: InputFile[], options: ListOptions): InputFile[] {
  const numbered = files.flatMap((file) => (file.series ? [{ ...file, series: file.series }] : []));
  numbered.sort((a, b) => seriesVersion(a.series) - seriesVersion(b.series));
  const twin = numbered.findIndex(
    ({ series }, index) => index > 0 && seriesVersion(series) === seriesVersion(numbered[index - 1].series),
  );
  if (twin > 0) {
    const message = `${numbered[twin - 1].path} and ${numbered[twin].path} are the same NLM file; give only one`;
    throw new KeywordError('INVALID_FILE', message);
  }
  if (!options.allowGaps) checkSeries(numbered.map(({ series }) => series));
  let next = 0;
  return files.map((file) => (file.series ? numbered[next++] : file));
}

/** The files behind some paths, each once, in reading order. Folders are searched to any depth, by name. */
export async function listFiles(paths: readonly string[], options: ListOptions = {}): Promise<InputFile[]> {
  const files = new Map<string, InputFile>();
  for (const path of paths) {
    for (const file of await listPath(path, options)) files.set(resolve(file.path), file);
  }
  if (files.size === 0) throw new KeywordError('INVALID_FILE', `no files to read in ${paths.join(', ')}`);
  return orderSeries([...files.values()], options);
}
