import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inventedCorpus } from '@keytruss/core/testing';
import { folderWith } from '@keytruss/formats/testing';
import { packageFile } from '@keytruss/pipeline';
import { beforeAll, expect, it } from 'vitest';

const documents = inventedCorpus(120);
const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const [revised, deleted, unlabelled] = inventedCorpus(3, 2);
let folder;
const keytruss = (line, input) =>
  spawnSync(process.execPath, [packageFile('dist/cli.js'), ...line.split(' ')], {
    cwd: folder,
    encoding: 'utf8',
    input,
  });

beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), 'keytruss-'));
  writeFileSync(join(folder, 'labelled.jsonl'), jsonLines([...documents, { ...revised, version: 2 }]));
  expect(keytruss('train labelled.jsonl --out my.model').stderr).toMatch(/F1@10 [\d.]+ on \d+ held-out documents/);
  return () => rmSync(folder, { recursive: true });
});

it('trains on the newest revision of each live document, once, and leaves no other file', () => {
  const history = [
    { ...revised, version: 2 },
    deleted,
    unlabelled,
    ...documents.toReversed(),
    ...documents,
    { ...revised, version: 1, keywords: ['outdated'] },
    { id: deleted.id, deleted: true },
    { ...unlabelled, keywords: [] },
  ];
  const { status, stderr } = keytruss('train - --out again.model', `${jsonLines(history)}{"id": broken}\n`);
  expect({ status, stderr }).toEqual({
    status: 3,
    stderr: expect.stringMatching(/121 current and with keywords, 1 rejected/),
  });
  expect(readFileSync(join(folder, 'again.model')).equals(readFileSync(join(folder, 'my.model')))).toBe(true);
  expect(readdirSync(folder)).toEqual(['again.model', 'labelled.jsonl', 'my.model']);
});

it('evaluates several methods on the documents that the model has not seen', () => {
  const run = keytruss('evaluate labelled.jsonl --model my.model --method ranker,textrank:2 --json');
  const { documents: scored, trainedOn, methods, comparisons } = JSON.parse(run.stdout);
  expect(scored + trainedOn).toBe(121);
  expect(trainedOn).toBeGreaterThan(100);
  expect(methods.map(({ method }) => method)).toEqual(['ranker', 'textrank:2']);
  expect(methods[0].at5.recall).toBe(1);
  expect(comparisons).toHaveLength(1);
});

it('lists the most telling patterns in words', () => {
  const [best] = keytruss('patterns --model my.model --json').stdout.split('\n');
  const { words, support, keywordCount } = JSON.parse(best);
  expect(documents.flatMap(({ keywords }) => keywords.join(' ').split(' '))).toContain(words[0]);
  expect(keywordCount).toBe(support);
});

it('never takes its own results for labels', () => {
  const { status, stderr } = keytruss('train - --out results.model', keytruss('extract labelled.jsonl').stdout);
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringMatching(/too few labels: 0 documents/) });
});

it('names a damaged model', () => {
  const path = join(folderWith({}), 'cut.model');
  writeFileSync(path, readFileSync(join(folder, 'my.model')).subarray(0, 1000));
  const { status, stderr } = keytruss(`extract labelled.jsonl --model ${path}`);
  expect({ status, stderr }).toEqual({
    status: 1,
    stderr: expect.stringMatching(/cut.model: it is damaged or cut off/),
  });
});
