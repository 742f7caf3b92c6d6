import { access, constants } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { KeywordError } from '@keytruss/core';

/** Refuses a file to write that is an input, or that cannot be written. Better now than after an hour of work. */
export async function checkOutput(flag: string, out: string, inputs: readonly string[]): Promise<void> {
  if (inputs.some((path) => resolve(path) === resolve(out))) {
    throw new KeywordError('INVALID_OPTION', `${flag} would overwrite the input ${out}`);
  }
  await access(dirname(out), constants.W_OK);
}
