// npx tsx bench/train.ts DATA: `train` against a one-thread `extract`, and against itself on ten times the corpus.
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readSet, setPath } from './data.ts';
import { describeCost, measureCommand, measureExtract } from './measure-process.ts';

/** Words in fewer documents are swapped in each copy. Plain copies would make every graphlet frequent. */
const RARE_BELOW = 200;
const WORDS = /\p{L}{3,}/gu;

const documents = readSet('medline.train');
const documentCounts = new Map<string, number>();
for (const { title, text } of documents) {
  for (const word of new Set(`${title} ${text}`.toLowerCase().match(WORDS)))
    documentCounts.set(word, (documentCounts.get(word) ?? 0) + 1);
}

const folder = mkdtempSync(join(tmpdir(), 'keytruss-bench-'));
const [tenfold, out] = [join(folder, 'tenfold.jsonl'), join(folder, 'out')];
for (const mark of 'bcdfghjklm') {
  const swap = (text = ''): string =>
    text.replace(WORDS, (word) =>
      (documentCounts.get(word.toLowerCase()) ?? 0) < RARE_BELOW ? `${word[0]}${mark}${word.slice(1)}` : word,
    );
  const copy = documents.map(({ id, title, text, keywords }) =>
    JSON.stringify({
      id: `${id}${mark}`,
      title: swap(title),
      text: swap(text),
      keywords: keywords.map((keyword) => swap(keyword)),
    }),
  );
  appendFileSync(tenfold, `${copy.join('\n')}\n`);
}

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
