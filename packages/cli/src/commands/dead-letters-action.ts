import { isUtf8 } from 'node:buffer';
import { once } from 'node:events';
import {
  createDocumentStore,
  type Database,
  readDeadLetters,
  removeDeadLetter,
  type StoredLetter,
} from '@keytruss/adapters/postgres';
import { KeywordError } from '@keytruss/core';
import { printable } from '@keytruss/pipeline/printable';
import { replayLetter } from '@keytruss/pipeline/stream';
import type { OptionValues } from 'commander';
import { EXIT } from '../exit.ts';
import { readerOptions } from '../reader-options.ts';
import { withDatabase } from '../with-database.ts';

/** As text where the bytes are UTF-8, and otherwise in base64 under another name. */
function bytesField(name: string, bytes: Buffer | null): object {
  if (bytes === null || isUtf8(bytes)) return { [name]: bytes?.toString() ?? null };
  return { [`${name}Base64`]: bytes.toString('base64') };
}

function formatLetter({ id, createdAt, stage, source, code, reason, key, value }: StoredLetter, json: boolean): string {
  const time = new Date(createdAt).toISOString();
  if (!json) return printable([id, time, stage, source, key?.toString().slice(0, 60) ?? '-', reason].join('  '));
  const bytes = { ...bytesField('key', key), ...bytesField('value', value) };
  return JSON.stringify({ number: id, time, stage, source, code, reason, ...bytes });
}

export function list({ json = false }: OptionValues): Promise<void> {
  return withDatabase(async (database) => {
    for await (const letter of readDeadLetters(database)) {
      if (!process.stdout.write(`${formatLetter(letter, json)}\n`)) await once(process.stdout, 'drain');
    }
  });
}

/** Removes each chosen letter for which `settle` gives no reason to keep it. */
async function settleLetters(
  numbers: number[],
  all: boolean,
  verb: string,
  settle: (database: Database, letter: StoredLetter) => Promise<string | undefined>,
): Promise<void> {
  if (all === numbers.length > 0) throw new KeywordError('INVALID_OPTION', "give either letters' numbers or --all");
  const unseen = new Set(numbers);
  let settled = 0;
  const refuse = (number: number, reason: string): void => {
    process.stderr.write(`letter ${number} is not ${verb}: ${printable(reason)}\n`);
    process.exitCode = EXIT.rejected;
  };
  await withDatabase(async (database) => {
    for await (const letter of readDeadLetters(database, all ? undefined : numbers)) {
      unseen.delete(letter.id);
      const reason = await settle(database, letter);
      if (reason === undefined) {
        await removeDeadLetter(database, letter.id);
        settled++;
      } else refuse(letter.id, reason);
    }
  });
  for (const number of unseen) refuse(number, 'there is no such letter');
  process.stderr.write(`${settled} ${verb}\n`);
}

export function replay(numbers: number[], flags: OptionValues): Promise<void> {
  const options = readerOptions(flags);
  return settleLetters(numbers, Boolean(flags.all), 'replayed', (database, letter) =>
    replayLetter(createDocumentStore(database), letter, options),
  );
}

export function drop(numbers: number[], flags: OptionValues): Promise<void> {
  return settleLetters(numbers, Boolean(flags.all), 'dropped', async () => undefined);
}
