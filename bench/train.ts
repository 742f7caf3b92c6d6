// npx tsx bench/train.ts DATA: `train` against a one-thread `extract`, and against itself on ten times the corpus.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readSet, setPath } from './data.ts';
import { describeCost, measureCommand, measureExtract } from './measure-process.ts';
import { writeVariedAbstracts } from './varied-abstracts.ts';

const documents = readSet('medline.train');
const folder = mkdtempSync(join(tmpdir(), 'keytruss-bench-'));
const [tenfold, out] = [join(folder, 'tenfold.jsonl'), join(folder, 'out')];
await writeVariedAbstracts(tenfold, 10 * documents.length);

const extract = measureExtract([setPath('medline.train'), '--threads', '1', '--out', out]);
const [once, tenTimes] = [setPath('medline.train'), tenfold].map((file) =>
  measureCommand(['train', file, '--out', out]),
);
rmSync(folder, { recursive: true });
console.log(describeCost(`extract, ${extract.seconds.toFixed(1)} s`, documents.length, extract));
console.log(describeCost(`train, ${once.seconds.toFixed(1)} s`, documents.length, once));
console.log(
  describeCost(`train on ten times as much, ${tenTimes.seconds.toFixed(1)} s`, 10 * documents.length, tenTimes),
);
console.log(`train against extract: ${(once.seconds / extract.seconds).toFixed(1)} times as long`);
console.log(`ten times the corpus: ${(tenTimes.seconds / once.seconds).toFixed(1)} times as long`);
