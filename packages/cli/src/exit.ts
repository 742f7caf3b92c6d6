import { KeywordError } from '@keytruss/core';
import { systemReason } from '@keytruss/formats';
import { printable } from '@keytruss/pipeline/printable';
import { CommanderError } from 'commander';

/** A command throws to fail, and sets `process.exitCode` to `EXIT.rejected` when it left records out. */
export const EXIT = { done: 0, failed: 1, usage: 2, rejected: 3 } as const;

function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { path } = error as NodeJS.ErrnoException;
  return typeof path === 'string' ? `${path}: ${systemReason(error)}` : error.message || error.name;
}

/** Says on stderr what went wrong, and gives the exit status. */
export function reportFailure(error: unknown): number {
  // Commander has printed its own message, or the help.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
  for (const line of messageOf(error).split('\n')) process.stderr.write(`keytruss: ${printable(line)}\n`);
  if (process.env.KEYTRUSS_DEBUG && error instanceof Error) process.stderr.write(`${error.stack}\n`);
  return error instanceof KeywordError && error.code === 'INVALID_OPTION' ? EXIT.usage : EXIT.failed;
}
