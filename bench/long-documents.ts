// npx tsx bench/long-documents.ts DATA: time per word against that of abstracts, and the largest documents allowed.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { METHOD_NAMES } from '@keytruss/core';
import { printTable, readSet } from './data.ts';
import { measureExtract } from './measure-process.ts';
import { lettersOf } from './varied-abstracts.ts';

const library: typeof import('@keytruss/pipeline') = await import(pathToFileURL('dist/index.js').href);
const abstracts = readSet('medline.train').map(({ title, text }) => `${title}\n\n${text}`);
const papers = readSet('semeval2010-full.train').map(({ text }) => text ?? '');

function cut(text: string, length: number): string[] {
  return Array.from({ length: Math.floor(text.length / length) }, (_, part) =>
    text.slice(part * length, (part + 1) * length),
  );
}

/** Each with an extractor of its own, which has seen other abstracts but none of these texts. */
async function nanosecondsPerWord(texts: readonly string[]): Promise<number> {
  const extractor = await library.createExtractor();
  for (const text of abstracts.slice(0, 5000)) extractor.extract(text);
  const start = process.cpuUsage();
  for (const text of texts) extractor.extract(text);
  const { user, system } = process.cpuUsage(start);
  return (1000 * (user + system)) / texts.reduce((words, text) => words + text.split(/\s+/).length, 0);
}

const base = await nanosecondsPerWord(abstracts.slice(5000));
const rows = [
  ['ranker', 'CPU-ns a word', 'times that of abstracts'],
  ['abstracts', base.toFixed(0), '1'],
];
const allPapers = papers.join('\n\n');
for (const [name, texts] of Object.entries({
  'whole papers': papers,
  '100 kB': cut(allPapers, 1e5),
  '1 MB': cut(allPapers, 1e6),
})) {
  const time = await nanosecondsPerWord(texts);
  rows.push([name, time.toFixed(0), (time / base).toFixed(1)]);
}
printTable(rows);

let seed = 1;
const randomBelow = (limit: number): number => {
  seed = (seed * 48271) % 0x7fffffff;
  return seed % limit;
};
const randomWords = (vocabulary: number): string =>
  Array.from({ length: 400_000 }, () => `q${lettersOf(randomBelow(vocabulary))}`).join(' ');
const LARGEST = {
  abstracts: abstracts.join('\n\n'),
  '2,000 random words': randomWords(2000),
  'ever-new words': randomWords(1e8),
};
const SETTINGS = [
  ...METHOD_NAMES.map((method) => `--method ${method}`),
  '--method dens --window 11',
  '--method dens --window 20 --no-pos-filter',
];
const folder = mkdtempSync(join(tmpdir(), 'keytruss-bench-'));
const files = Object.values(LARGEST).map((text, index) => {
  const file = join(folder, `${index}.txt`);
  writeFileSync(file, text.slice(0, 1_980_000));
  return file;
});
const costs = SETTINGS.map((flags) => [
  flags,
  ...files.map((file) => {
    const { seconds, peakMegabytes } = measureExtract([file, '--out', join(folder, 'out.jsonl'), ...flags.split(' ')]);
    return `${seconds.toFixed(1)} s, ${peakMegabytes.toFixed(0)} MB`;
  }),
]);
rmSync(folder, { recursive: true });
printTable([['`extract` of 2 MB', ...Object.keys(LARGEST)], ...costs]);
