import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { LabelledDocument } from '@keytruss/core/learning';

/** The data folder, which is every benchmark's first argument. */
export function dataFolder(): string {
  const [folder] = process.argv.slice(2);
  if (!folder) throw new Error('give the data folder, which holds sets/medline.train.jsonl: see docs/benchmarks.md');
  return folder;
}

export function setPath(name: string): string {
  return join(dataFolder(), 'sets', `${name}.jsonl`);
}

export function readSet(name: string): LabelledDocument[] {
  return readFileSync(setPath(name), 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}

export function printTable([header, ...rows]: readonly (readonly string[])[]): void {
  for (const row of [header, header.map(() => '---'), ...rows]) console.log(`| ${row.join(' | ')} |`);
  console.log();
}
