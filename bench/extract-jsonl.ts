// npx tsx bench/extract-jsonl.ts DATA [ABSTRACTS]: the extract command against the library, and its start-up time.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readSet } from './data.ts';
import { type Cost, describeCost, librarySeconds, measureExtract, timeProcess } from './measure-process.ts';
import { writeVariedAbstracts } from './varied-abstracts.ts';

const PASSES = 3;

const size = process.argv[3] ?? '200000';
const count = Number(size);
const folder = mkdtempSync(join(tmpdir(), 'keytruss-bench-'));
const [input, single, out] = ['input.jsonl', 'single.jsonl', 'out.jsonl'].map((name) => join(folder, name));

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value) / values.length;
}

function meanCost(costs: readonly Cost[]): Cost {
  const of = (name: keyof Cost): number => mean(costs.map((cost) => cost[name]));
  return { seconds: of('seconds'), cpuSeconds: of('cpuSeconds'), peakMegabytes: of('peakMegabytes') };
}

function medianSeconds(args: string[]): number {
  return Array.from({ length: 21 }, () => timeProcess(process.execPath, args).seconds).sort((a, b) => a - b)[10];
}

try {
  await writeVariedAbstracts(input, count);
  writeFileSync(single, JSON.stringify(readSet('medline.dev')[0]));

  // In turns, so that a change in the machine's speed hits them alike.
  const passes = Array.from({ length: PASSES }, () => {
    const library = librarySeconds(input);
    const [one, two] = ['1', '2'].map((threads) => measureExtract([input, '--out', out, '--threads', threads]));
    return { library, one, two };
  });
  const library = mean(passes.map((pass) => pass.library));
  const [one, two] = [meanCost(passes.map((pass) => pass.one)), meanCost(passes.map((pass) => pass.two))];
  const [bare, start] = [medianSeconds(['-e', '0']), medianSeconds(['dist/cli.js', 'extract', single])];
  console.log(`library: ${(count / library).toFixed(0)} records/s`);
  console.log(describeCost('one thread', count, one));
  console.log(describeCost('two threads', count, two));
  console.log(`one thread against the library: ${((100 * library) / one.seconds).toFixed(0)}%`);
  console.log(`two threads against one: ${(one.seconds / two.seconds).toFixed(2)} times`);
  console.log(`one abstract: ${(start * 1000).toFixed(0)} ms, ${(start / bare).toFixed(1)} times node -e 0`);
} finally {
  rmSync(folder, { recursive: true });
}
