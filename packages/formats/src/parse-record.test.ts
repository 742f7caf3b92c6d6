import { expect, it } from 'vitest';
import { parseRecord } from './parse-record.ts';

const parse = (value, options?, fallbackId?) => parseRecord(Buffer.from(JSON.stringify(value)), options, fallbackId);

it('accepts aliases, any letter case, numbers for ids, and null for missing', () => {
  expect(parse({ PMID: 7, Title: null, Abstract: 'Gout.', version: '3', keywords: 'gout; uric acid' })).toEqual({
    id: '7',
    text: 'Gout.',
    keywords: ['gout', 'uric acid'],
    version: 3,
  });
  expect(parse({ id: 'a', deleted: true, version: 2 })).toEqual({ id: 'a', deleted: true, version: 2 });
  expect(parse({ text: '' }, {}, 'key')).toEqual({ id: 'key', text: '' });
});

it('maps dotted paths, through arrays too', () => {
  const value = { doc: { key: 5, parts: [{ p: 'One' }, { p: 'Two' }] }, 'dc.title': 'T', tags: [{ name: 'x' }], n: 1 };
  const fields = { idField: 'doc.key', titleField: 'dc.title', textField: 'doc.parts.p', keywordsField: 'tags.name' };
  expect(parse(value, { ...fields, metaFields: ['n'] })).toEqual({
    id: '5',
    title: 'T',
    text: 'One\n\nTwo',
    keywords: ['x'],
    meta: { n: 1 },
  });
});

it('reads HTML only when asked', () => {
  const text = '<h1>Liver</h1><p>Cancer of CO<sub>2</sub> &amp; p<0.05<script>hidden()</script><br>end';
  expect(parse({ id: 1, text }, { markup: 'html' }).text).toBe('Liver\n\nCancer of CO2 & p<0.05\n\nend');
  expect(parse({ id: 1, text }).text).toBe(text);
});

it('never takes extracted keywords for labels', () => {
  expect(parse({ id: 1, text: 'Gout', keywords: [{ text: 'Gout', score: 1 }] }).keywords).toEqual([]);
});

it.each([
  [[], /must be a JSON object/],
  [{ text: 'x' }, /needs an id/],
  [{ id: 2 ** 60, text: 'x' }, /^id must be/],
  [{ id: 1, body: 'x' }, /needs title or text, and this has id, body/],
  [{ id: 1, text: {} }, /^text must be a string/],
  [{ id: 1, text: 'x', version: 1.5 }, /^version must be an integer/],
  [{ id: 1, text: 'x', meta: [] }, /^meta must be an object/],
  [{ id: 1, text: 'x', meta: JSON.parse(`${'{"a":'.repeat(200)}1${'}'.repeat(200)}`) }, /nests deeper/],
])('names what is wrong with bad record %#', (value, message) => {
  expect(() => parse(value)).toThrow(message);
});

it('refuses a record over 2 MB by name', () => {
  expect(() => parse({ text: 'x'.repeat(2 ** 21), id: 'big' })).toThrow(/record big is too large/);
});
