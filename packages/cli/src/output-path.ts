import { existsSync, fstatSync, statSync } from 'node:fs';
import { access, constants } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { KeywordError } from '@keytruss/core';
import { systemReason } from '@keytruss/formats';

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** The same for all names of one file: links, and `-` where standard input comes from it. */
export function fileIdentity(path: string): string {
  const stats = path === '-' ? fstatSync(0) : statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() ? `${stats.dev}:${stats.ino}` : resolve(path);
}

/** Refuses a file to write that is an input, or that cannot be written. Better now than after an hour of work. */
export async function checkOutput(flag: string, out: string, inputs: readonly string[]): Promise<void> {
  const refusal = (reason: string): KeywordError =>
    new KeywordError('INVALID_OPTION', `cannot write ${flag} ${out}: ${reason}`);
  if (isFolder(out)) throw refusal('it is a folder; name a file');
  if (!isFolder(dirname(out))) throw refusal(`there is no folder ${dirname(out)}`);
  if (inputs.map(fileIdentity).includes(fileIdentity(out))) throw refusal('it is an input, and would be overwritten');
  await access(existsSync(out) ? out : dirname(out), constants.W_OK).catch((error) => {
    throw refusal(systemReason(error));
  });
}
