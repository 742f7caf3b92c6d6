import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { article, articleSet, folderWith, readAll, readContent } from './testing/samples.ts';

const ids = ({ records }) => records.map(({ id }) => id);
const documents = [
  { id: 'a', text: 'Brackets ]} and "quotes\\' },
  { id: 'b', title: 'Two' },
];
const lines = documents.map((document) => JSON.stringify(document));

describe('JSON', () => {
  it.each([
    lines.join('\n'),
    `\ufeff${lines.join('\r\n\r\n')}\r\n`,
    lines.join('\r'),
    gzipSync(lines.join('\n')),
    JSON.stringify(documents),
    `\ufeff${JSON.stringify(documents, null, 2)}`,
    `[\n${lines.join(',\n')}\n]`,
    documents.map((document) => JSON.stringify(document, null, 1)).join('\n'),
  ])('is read in layout %#', async (content) => {
    expect(await readContent(content)).toEqual({ records: documents, rejections: [] });
  });

  it('rejects a bad line by its place, the first too, and reads on', async () => {
    const content = Buffer.concat([
      Buffer.from(`oops\n${lines[0]}\n\n{"text":"`),
      Buffer.from([0xe9]),
      Buffer.from(`"}\n${lines[1]}`),
    ]);
    const reading = await readContent(content);
    expect(ids(reading)).toEqual(['a', 'b']);
    expect(reading.rejections).toMatchObject([
      { line: 1, reason: expect.stringContaining('not valid JSON') },
      { line: 4, reason: expect.stringContaining('--encoding') },
    ]);
  });

  it('refuses a line too large to hold, and reads on', async () => {
    const reading = await readContent(`${lines[0]}\n{"text":"${'x'.repeat(40e6)}"}\n${lines[1]}`);
    expect(ids(reading)).toEqual(['a', 'b']);
    expect(reading.rejections).toMatchObject([{ line: 2, code: 'RECORD_TOO_LARGE' }]);
  });

  it('names a record without an id by its place, unless ids are required', async () => {
    expect(ids(await readContent('{"text":"x"}\n\n{"text":"y"}'))[1]).toMatch(/export\.txt:2$/);
    expect((await readContent('{"text":"x"}', { requireIds: true })).rejections[0].reason).toMatch(/no id/);
  });

  it('reads a list under a comment', async () => {
    const reading = await readContent(`// saved today\n${JSON.stringify(documents, null, 2)}`, {}, 'list.json');
    expect(reading).toMatchObject({ records: documents, rejections: [{ line: 1 }] });
  });

  it('reports a list that is cut off, after its whole records', async () => {
    expect(await readContent(`[${lines[0]},`)).toMatchObject({
      records: [documents[0]],
      error: expect.stringMatching(/cut off/),
    });
  });
});

describe('other content', () => {
  it.each(['Title, abstract and the rest of it are prose here.\nMore.', '[1] A note', ''])(
    'is plain text: %j',
    async (text) => {
      expect((await readContent(text)).records).toMatchObject([{ text }]);
    },
  );

  it('is decoded as told', async () => {
    expect((await readContent(Buffer.from('Ménière', 'latin1'), { encoding: 'windows-1252' })).records[0].text).toBe(
      'Ménière',
    );
    expect((await readContent(Buffer.from('\ufeffGout', 'utf16le'))).error).toMatch(/--encoding utf-16le/);
  });

  it.each([
    ['<?xml version="1.0"?><records/>', /not from PubMed/],
    ['@article{key,\n title={Gout}}', /BibTeX/],
    ['<!DOCTYPE html><p>Gout', /--markup html/],
  ])('is refused where it would be misread: %j', async (content, message) => {
    expect((await readContent(content)).error).toMatch(message);
  });
});

describe('NLM folders', () => {
  const file = (...pmids) => gzipSync(articleSet(...pmids.map((pmid) => article(pmid, `Title ${pmid ** 2}`))));
  const md5 = (bytes) => `MD5(x)= ${createHash('md5').update(bytes).digest('hex')}\n`;

  it('are read in the order of their numbers, without their companions', async () => {
    const folder = folderWith({
      'updates/pubmed26n0002.xml.gz': file(2),
      'updates/pubmed26n0002.xml.gz.md5': md5(file(2)),
      'updates/pubmed26n0002_stats.html': '<html>',
      'baseline/README.txt': 'Terms',
      'baseline/pubmed26n0001.xml.gz': file(1),
    });
    expect(await readAll([join(folder, 'updates'), join(folder, 'baseline')])).toMatchObject({
      records: [{ version: 2600010001 }, { version: 2600020001 }],
    });
  });

  it.each([
    ['pubmed26n0003.xml.gz', /pubmed26n0002 is missing/],
    ['pubmed27n0002.xml.gz', /different baseline years/],
  ])('are refused with %s after the first file', async (name, message) => {
    const folder = folderWith({ 'pubmed26n0001.xml.gz': file(1), [name]: file(2) });
    expect(await readAll([folder])).toMatchObject({ records: [], error: expect.stringMatching(message) });
    expect(ids(await readAll([folder], { allowGaps: true }))).toEqual(['1', '2']);
  });

  it('give nothing from a file with the wrong checksum, nor from those after it', async () => {
    const files = {
      'pubmed26n0001.xml.gz': file(1),
      'pubmed26n0001.xml.gz.md5': md5('other'),
      'pubmed26n0002.xml.gz': file(2),
    };
    expect(await readAll([folderWith(files)])).toMatchObject({
      records: [],
      error: expect.stringMatching(/n0001.*checksum/),
    });
  });

  it('give the records before the cut of a cut-off file', async () => {
    const whole = file(...Array.from({ length: 2000 }, (_, index) => index + 1));
    const files = { 'pubmed26n0001.xml.gz': whole.subarray(0, -100), 'pubmed26n0001.xml.gz.md5': md5(whole) };
    const reading = await readAll([folderWith(files)]);
    expect(reading.records.length).toBeGreaterThan(1950);
    expect(reading.error).toMatch(/pubmed26n0001.xml.gz: .*cut off/);
  });
});

it('reads the other files after a damaged one, then names it', async () => {
  const reading = await readAll([
    folderWith({ 'a.xml': articleSet(article(1, 'T')).slice(0, -25), 'b.jsonl': lines[1] }),
  ]);
  expect(ids(reading)).toEqual(['b']);
  expect(reading.error).toMatch(/a\.xml.*cut off/);
});
