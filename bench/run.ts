// npm run bench -- DATA [NAME...]: the library against its peers, each on one thread in a process of its own.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Scorecard } from '@keytruss/core/learning';
import { build } from 'esbuild';
import { printTable, readSet } from './data.ts';
import { timeProcess } from './measure-process.ts';
import { pythonWith } from './python.ts';
import { scatterPlot } from './scatter-plot.ts';

interface Contender {
  name: string;
  /** Keytruss's options; a peer has none. */
  options?: object;
  python?: boolean;
  /** Too slow for more than the unseen abstracts. */
  slow?: boolean;
}

interface Report {
  cpuSeconds: number[];
  peakMegabytes: number;
  keywords: string[][];
}

const CONTENDERS: Contender[] = [
  { name: 'ranker', options: {} },
  { name: 'corerank', options: { method: 'corerank' } },
  { name: 'textrank', options: { method: 'textrank' } },
  { name: 'dens', options: { method: 'dens', decomposition: 'truss', window: 11 } },
  { name: 'plain' },
  { name: 'retext-keywords' },
  { name: 'rapid-textrank', python: true },
  { name: 'yake-rust', python: true },
  { name: 'rakun2', python: true },
  { name: 'yake', python: true, slow: true },
  { name: 'keybert', python: true, slow: true },
];
/** It takes gigabytes to install and minutes to run, so it runs only when named. */
const ON_REQUEST = 'keybert';
const DRIVER = '.cache/bench/javascript.js';
const PLOT = '.cache/bench/accuracy-speed.svg';

const named = process.argv.slice(3);
const isChosen = ({ name }: Contender): boolean =>
  named.includes(name) || named.includes('all') || (named.length === 0 && name !== ON_REQUEST);
const [train, unseen] = [readSet('medline.train'), readSet('medline.dev')];
// No abstract is given twice. The first round includes compiling the code and stemming each word for the first time.
const rounds = [train.slice(0, 6000), train.slice(6000), unseen];
const folder = mkdtempSync(join(tmpdir(), 'keytruss-bench-'));

function run({ name, options, python, slow }: Contender): Report {
  const [input, report] = [join(folder, 'rounds.jsonl'), join(folder, 'report.json')];
  writeFileSync(input, (slow ? [unseen] : rounds).map((documents) => JSON.stringify(documents)).join('\n'));
  if (python) timeProcess(pythonWith([name]), ['bench/contenders/python.py', name, input, report]);
  else timeProcess(process.execPath, [DRIVER, options ? JSON.stringify(options) : name, input, report]);
  return JSON.parse(readFileSync(report, 'utf8'));
}

// Bundled, so that no TypeScript loader adds to a contender's time or memory.
await build({
  entryPoints: ['bench/contenders/javascript.ts'],
  outdir: '.cache/bench',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
});
const results = CONTENDERS.filter(isChosen).map((contender) => {
  console.error(`running ${contender.name}`);
  const { cpuSeconds, peakMegabytes, keywords } = run(contender);
  const rates = rounds.map(({ length }, round) => length / cpuSeconds[round - rounds.length + cpuSeconds.length]);
  const card = new Scorecard('phrase');
  for (const [index, document] of unseen.entries())
    card.add(
      document,
      keywords[index].map((text) => ({ text })),
    );
  const [f1At5, f1At10] = [card.scores.at5, card.scores.at10].map((accuracy) => 100 * (accuracy?.f1 ?? 0));
  return { ...contender, rates, peakMegabytes, f1At5, f1At10 };
});
rmSync(folder, { recursive: true });

const ROUND_NAMES = ['first 6,000', 'next 3,023', 'unseen 982'];
const shown = (value: number, digits: number): string => (Number.isFinite(value) ? value.toFixed(digits) : '');
printTable([
  ['abstracts per CPU-second', ...ROUND_NAMES, 'peak MB', 'F1@5', 'F1@10'],
  ...results.map(({ name, rates, peakMegabytes, f1At5, f1At10 }) => [
    name,
    ...rates.map((rate) => shown(rate, 0)),
    shown(peakMegabytes, 0),
    // The plain baseline returns stems, to be timed only.
    ...[f1At5, f1At10].map((f1) => (name === 'plain' ? '' : shown(f1, 1))),
  ]),
]);

const peers = results.filter(({ name, options }) => !options && name !== 'plain');
const ratesOf = (wanted: string): number[] =>
  wanted === 'the fastest peer'
    ? rounds.map((_, round) => Math.max(Number.MIN_VALUE, ...peers.map(({ rates }) => rates[round] || 0)))
    : (results.find(({ name }) => name === wanted)?.rates ?? []);
const ratios = [
  ['ranker', 'the fastest peer'],
  ['ranker', 'retext-keywords'],
  ['corerank', 'the fastest peer'],
  ['dens', 'plain'],
].map(([ours, theirs]) => [
  `${ours} against ${theirs}`,
  ...rounds.map((_, round) => shown(ratesOf(ours)[round] / ratesOf(theirs)[round], 1)),
]);
printTable([['times the rate', ...ROUND_NAMES], ...ratios]);

const points = results.filter(({ name }) => name !== 'plain');
writeFileSync(
  PLOT,
  scatterPlot(
    points.map(({ name, options, rates, f1At10 }) => ({ name, isOurs: Boolean(options), rate: rates[2], f1: f1At10 })),
  ),
);
console.error(`wrote ${PLOT}`);
