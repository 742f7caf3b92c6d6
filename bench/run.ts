// npm run bench -- DATA [NAME...]: the library against its peers, each on one thread in a process of its own.
import { writeFileSync } from 'node:fs';
import { Scorecard } from '@keytruss/core/learning';
import { buildDriver, CONTENDERS, type Contender, startContender } from './contenders.ts';
import { printTable, readSet } from './data.ts';
import { scatterPlot } from './scatter-plot.ts';

/** It takes gigabytes to install and minutes to run, so it runs only when named. */
const ON_REQUEST = 'keybert';
/** The contenders take turns of this many abstracts, so that a change in the machine's speed hits them alike. */
const TURN = 500;
/** Each pass starts new processes. Their times are averaged. */
const PASSES = 3;
const PLOT = '.cache/bench/accuracy-speed.svg';

const named = process.argv.slice(3);
const isChosen = ({ name }: Contender): boolean =>
  named.includes(name) || named.includes('all') || (named.length === 0 && name !== ON_REQUEST);
const [train, unseen] = [readSet('medline.train'), readSet('medline.dev')];
// No abstract is given twice. The first round includes compiling the code and stemming each word for the first time.
const rounds = [train.slice(0, 6000), train.slice(6000), unseen];

const entrants = CONTENDERS.filter(isChosen).map((contender) => ({
  ...contender,
  passes: contender.slow ? 1 : PASSES,
  seconds: rounds.map(() => 0),
  peakMegabytes: 0,
  /** Of the unseen abstracts. */
  keywords: [] as string[][],
}));

async function runPass(pass: number): Promise<void> {
  const running = entrants
    .filter(({ passes }) => pass < passes)
    .map((entrant) => ({ entrant, child: startContender(entrant) }));
  for (const [round, documents] of rounds.entries()) {
    console.error(`pass ${pass + 1} of ${PASSES}, round ${round + 1} of ${rounds.length}`);
    for (let start = 0; start < documents.length; start += TURN) {
      for (const { entrant, child } of running) {
        if (entrant.slow && documents !== unseen) continue;
        const { cpuSeconds, keywords } = await child.extract(documents.slice(start, start + TURN));
        entrant.seconds[round] += cpuSeconds / entrant.passes;
        if (pass === 0 && documents === unseen) entrant.keywords.push(...keywords);
      }
    }
  }
  for (const { entrant, child } of running) entrant.peakMegabytes = Math.max(entrant.peakMegabytes, child.stop());
}

await buildDriver();
for (let pass = 0; pass < PASSES; pass++) await runPass(pass);
const results = entrants.map(({ name, options, seconds, peakMegabytes, keywords }) => {
  const rates = rounds.map(({ length }, round) => (seconds[round] > 0 ? length / seconds[round] : Number.NaN));
  const card = new Scorecard('phrase');
  const lists = keywords.map((texts) => texts.map((text) => ({ text })));
  for (const [index, document] of unseen.entries()) card.add(document, lists[index]);
  const [f1At5, f1At10] = [card.scores.at5, card.scores.at10].map((accuracy) => 100 * (accuracy?.f1 ?? 0));
  return { name, options, rates, peakMegabytes, f1At5, f1At10 };
});

const ROUND_NAMES = ['first 6,000', 'next 3,023', 'unseen 982'];
const shown = (value: number, digits: number): string => (Number.isFinite(value) ? value.toFixed(digits) : '');
printTable([
  ['abstracts per CPU-second', ...ROUND_NAMES, 'peak MB', 'F1@5', 'F1@10'],
  ...results
    .toSorted((a, b) => Number(!a.options) - Number(!b.options))
    .map(({ name, rates, peakMegabytes, f1At5, f1At10 }) => [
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
