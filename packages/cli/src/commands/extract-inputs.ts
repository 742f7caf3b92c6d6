import { open } from 'node:fs/promises';
import { resolve } from 'node:path';
import { KeywordError } from '@keytruss/core';
import { type InputFile, listFiles, type ReadOptions } from '@keytruss/formats';
import type { SearchOptions } from '@keytruss/pipeline';
import { checkOutput, fileIdentity } from '../output-path.ts';
import type { Progress } from '../progress.ts';

export type TextShape = 'jsonl' | 'csv' | 'table';

export interface Flags extends SearchOptions {
  out?: string;
  outputFormat?: TextShape;
  to?: string;
  dryRun?: boolean;
  pathIds?: boolean;
  rejects?: string;
  checkpoint?: string;
  threads?: number;
}

function usage(message: string): KeywordError {
  return new KeywordError('INVALID_OPTION', message);
}

export function checkFlags(paths: string[], flags: Flags): void {
  if (paths.length === 0 && process.stdin.isTTY) throw usage('name a file or folder, or pipe text in; see --help');
  if (flags.dryRun && !flags.to) throw usage('--dry-run needs --to');
  if (flags.checkpoint && !flags.to && !flags.out) throw usage('--checkpoint needs --out or --to');
  if (flags.out?.endsWith('.gz')) throw usage('--out does not compress; pipe the output through gzip');
  if (/\.(xlsx?|ods)$/i.test(flags.out ?? '')) throw usage('--out writes no workbooks; name a .csv file');
}

/** How our results, rejections and checkpoints start, if they hold anything yet. */
const OWN_OUTPUT = /^$|"method":"[\w-]+","model":|^.?id,keytruss_keywords,|^\{"path":".*"reason":|^\{"formatVersion":/;

async function isOwnOutput(path: string): Promise<boolean> {
  const file = await open(path);
  const { buffer, bytesRead } = await file.read().finally(() => file.close());
  return OWN_OUTPUT.test(buffer.toString('utf8', 0, bytesRead));
}

/** The files to read. An earlier run's output in an input folder is left out; real input is never overwritten. */
export async function inputFiles(
  paths: string[],
  flags: Flags,
  reading: ReadOptions,
  progress: Progress,
): Promise<InputFile[]> {
  const outputs: string[] = [];
  for (const name of ['out', 'rejects', 'checkpoint'] as const) {
    const path = flags[name];
    if (path === undefined) continue;
    await checkOutput(`--${name}`, path, paths);
    outputs.push(path);
  }
  const written = new Set(outputs.map(fileIdentity));
  if (written.size < outputs.length) throw usage('--out, --rejects and --checkpoint must be different files');
  // As in `keytruss extract . > keywords.jsonl`.
  written.add(fileIdentity('/dev/stdout'));
  const skipped: string[] = [];
  const listed = await listFiles(paths, { ...reading, onSkip: (path) => skipped.push(path) });
  const files: InputFile[] = [];
  for (const file of listed) {
    if (!written.has(fileIdentity(file.path))) files.push(file);
    else if (!(await isOwnOutput(file.path))) {
      throw usage(`${file.path} is an input, and would be overwritten; write somewhere else`);
    }
  }
  const unread = skipped.filter((path) => !outputs.some((output) => resolve(path).startsWith(resolve(output))));
  if (unread.length > 0) progress.note(`${unread.length} files left out for their extensions, such as ${unread[0]}`);
  return files;
}
