import { statSync } from 'node:fs';
import { access, constants } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { KeywordError } from '@keytruss/core';

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

/** Refuses a path at which no file can be made. */
export function checkPlace(path: string): void {
  if (isFolder(path)) throw new KeywordError('INVALID_OPTION', `cannot write ${path}: it is a folder; name a file`);
  if (!isFolder(dirname(path))) {
    throw new KeywordError('INVALID_OPTION', `cannot write ${path}: there is no folder ${dirname(path)}`);
  }
}

/** Refuses a file to write that is an input, or that cannot be written. Better now than after an hour of work. */
export async function checkOutput(flag: string, out: string, inputs: readonly string[]): Promise<void> {
  if (inputs.some((path) => resolve(path) === resolve(out))) {
    throw new KeywordError('INVALID_OPTION', `${flag} would overwrite the input ${out}`);
  }
  checkPlace(out);
  await access(dirname(out), constants.W_OK);
}
