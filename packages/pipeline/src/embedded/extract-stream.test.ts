import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '@keytruss/formats/testing';
import { describe, expect, it } from 'vitest';
import { createExtractor } from '../create-extractor.ts';
import { packageFile } from '../package-file.ts';
import { extractFiles, extractStream, readFiles } from './extract-stream.ts';

const example = (name) =>
  readFileSync(packageFile(`examples/${name}`), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

async function collect(items) {
  const list = [];
  for await (const item of items) list.push(item);
  return list;
}

it('gives the results of createExtractor, in order, on worker threads', async () => {
  const samples = example('abstracts.jsonl');
  const documents = Array.from({ length: 4500 }, (_, id) => ({ ...samples[id % samples.length], id: `${id}` }));
  const records = [...documents, { id: '0', deleted: true }];
  const extractor = await createExtractor({ top: 3 });
  const expected = [...documents.map((document) => extractor.extract(document)), records.at(-1)];
  const folder = folderWith({ 'a.jsonl': records.map((record) => JSON.stringify(record)).join('\n') });
  expect(await collect(extractStream(records, { top: 3, threads: 2 }))).toEqual(expected);
  expect(await collect(extractFiles([folder], { top: 3, threads: 2 }))).toEqual(expected);
});

it('throws at a bad record unless told where to report it', async () => {
  const folder = folderWith({ 'a.jsonl': '{"id":1}\n{"id":2,"text":"Gout"}' });
  await expect(collect(extractFiles([folder]))).rejects.toThrow(/a\.jsonl:1: a document needs/);
  const rejections = [];
  expect(await collect(extractFiles([folder], {}, { onRejection: (r) => rejections.push(r) }))).toHaveLength(1);
  expect(rejections).toHaveLength(1);
});

it('names a bad record of a stream, and loses no other', async () => {
  const rejections = [];
  const records = [{ id: '1', text: 'Gout' }, { id: '2' }, { id: '3', text: 'Gout' }];
  const results = await collect(extractStream(records, {}, { onRejection: (r) => rejections.push(r) }));
  expect(results).toMatchObject([{ id: '1' }, { id: '3' }]);
  expect(rejections).toMatchObject([{ number: 2, code: 'INVALID_RECORD' }]);
});

describe('tricky cases', () => {
  const RECORDS = {
    'inline-markup': [
      {
        title: 'Candida auris and Ca2+ flux.',
        text: expect.stringContaining('(p < 0.05). Late biofilm maturation needed'),
      },
    ],
    'structured-abstract-boilerplate': [{ text: expect.stringMatching(/fracture\n\nMelatonin.*\n\n.*arousals\.$/) }],
    'placeholder-and-bracket-titles': [
      { title: 'Le paludisme dans les marais.', language: 'fre' },
      { title: 'Silicosis among slate miners.', language: 'en' },
    ],
    'versions-and-nested-pmids': [{ id: '990000006', title: 'Ivermectin for scabies.' }],
    'delete-citation': [{ id: '990000008' }, { id: '990000007', deleted: true }, { id: '990000098', deleted: true }],
    'book-record': [{ title: 'Managing Scurvy at Sea' }],
    'keyword-list-owners': [{ keywords: ['SOST gene', 'bone loss'] }],
    'wrapped-and-starred-terms': [
      { keywords: ['ibuprofen', 'haemodynamically significant patent ductus arteriosus of extreme prematurity'] },
    ],
  };
  const cases = example('tricky-cases.jsonl').filter(({ kind }) => kind === 'pubmed-xml' || kind === 'medline-text');

  it.each(cases)('$id', async ({ id, text, must_keep, must_not }) => {
    const paths = [join(folderWith({ 'case.txt': text }), 'case.txt')];
    const records = await collect(readFiles(paths));
    expect(records).toMatchObject(RECORDS[id]);
    const content = records.map((record) => `${record.title} ${record.text}`).join(' ');
    for (const term of must_keep) expect(content.toLowerCase()).toContain(term.toLowerCase());
    for (const options of [{}, { method: 'corerank', unit: 'word' }]) {
      const results = await collect(extractFiles(paths, { top: '100%', ...options }));
      const keywords = results.flatMap((result) => result.keywords ?? []).map((keyword) => keyword.text.toLowerCase());
      expect(keywords).not.toEqual([]);
      for (const term of must_not) expect(keywords).not.toContain(term.toLowerCase());
    }
  });
});
