import { KeywordError } from '@keytruss/core';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { medline } from './medline.ts';
import { ris } from './ris.ts';
import { readContent } from './testing/samples.ts';

const context = { file: { path: 'f' }, options: {}, fallbackId: 'f:1' };

/** Parses content that arrives in blocks of one size. */
async function parseInBlocks(format, content, size) {
  const bytes = Buffer.from(content);
  async function* blocks() {
    for (let start = 0; start < bytes.length; start += size) yield bytes.subarray(start, start + size);
  }
  const records = [];
  for await (const pieces of format.split(blocks(), {})) {
    for (const piece of pieces) records.push(...format.parse(piece.bytes, context).map(({ record }) => record));
  }
  return records;
}

const word = fc.constantFrom('gout', 'TY', 'PMID-', 'AB', 'é', 'α-2', '𝛼', '-', 'ER', 'p<0.05');
const words = fc.array(word, { maxLength: 12 }).map((list) => ['the', ...list, 'end']);
const citations = fc.array(fc.record({ title: words, text: words }), { minLength: 1, maxLength: 5 });
const wrap = (list) => list.map((item, index) => (index % 4 === 3 ? `\n      ${item}` : item)).join(' ');
const WRITERS = {
  medline: [medline, ({ title, text }, id) => `PMID- ${id}\nTI  - ${wrap(title)}\nAB  - ${wrap(text)}\n\n`],
  ris: [ris, ({ title, text }, id) => `TY  - JOUR\nAN  - ${id}\nTI  - ${wrap(title)}\nAB  - ${wrap(text)}\nER  - \n`],
};

describe.each(Object.entries(WRITERS))('%s', (_, [format, write]) => {
  it('reads back what was written, with any line end and block size', () =>
    fc.assert(
      fc.asyncProperty(
        citations,
        fc.constantFrom('\n', '\r\n', '\r'),
        fc.integer({ min: 1, max: 99 }),
        async (list, end, size) => {
          const records = await parseInBlocks(format, list.map(write).join('').replaceAll('\n', end), size);
          expect(records).toMatchObject(
            list.map(({ title, text }, id) => ({ id: `${id}`, title: title.join(' '), text: text.join(' ') })),
          );
        },
      ),
      { seed: 1, numRuns: 300 },
    ));

  it('fails only with its own errors on mangled input, and alike for any block size', () =>
    fc.assert(
      fc.asyncProperty(
        citations,
        fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 8 }),
        fc.nat(),
        async (list, edits, cut) => {
          const bytes = Buffer.from(list.map(write).join(''));
          for (const [at, byte] of edits) bytes[at % bytes.length] = byte;
          const outcome = (size) =>
            parseInBlocks(format, bytes.subarray(cut % 9, cut % (2 * bytes.length)), size).catch((error) => {
              expect(error).toBeInstanceOf(KeywordError);
              return error.code;
            });
          expect(await outcome(3)).toEqual(await outcome(1e6));
        },
      ),
      { seed: 2, numRuns: 500 },
    ));
});

it('tells MEDLINE keywords by their owner, and MeSH descriptors from qualifiers', async () => {
  const text =
    'PMID- 1\nTI  - Gout.\nMH  - *Gout/drug therapy\nAID - 10.1000/x [doi]\nOTO - NASA\nOT  - Code\nOTO - NOTNLM\nOT  - *urate\n';
  expect((await readContent(text)).records).toMatchObject([
    { keywords: ['urate'], meta: { mesh: ['Gout'], doi: '10.1000/x' } },
  ]);
});

describe('RIS', () => {
  const read = async (lines, options?) =>
    (await readContent(`Provider: x\n\nTY  - JOUR\nTI  - Gout\n${lines}\nER  -\n`, options)).records[0];

  it.each([
    ['DB  - Scopus\nC2  - 123\nDO  - 10.1000/x', '123'],
    ['DP  - NLM\nAN  - 123\nID  - 9', '123'],
    ['AN  - 55\nDO  - https://doi.org/10.1000/x', '10.1000/x'],
    ['AN  - WOS:0001', 'WOS:0001'],
    ['ID  - 9', expect.stringContaining('export.txt:')],
  ])('takes the PMID, else the DOI, else the accession number: %j', async (lines, id) => {
    expect((await read(lines)).id).toEqual(id);
  });

  it('keeps index terms out of the labels unless asked', async () => {
    expect((await read('AN  - WOS:1\nKW  - Urate\nKW  - RISK FACTORS')).keywords).toEqual(['Urate']);
    expect((await read('KW  - Animals\nGout/*therapy')).keywords).toBeUndefined();
    expect((await read('DB  - Embase\nKW  - human', { indexTerms: true })).keywords).toEqual(['human']);
  });

  it('prefers the English abstract, without its copyright line', async () => {
    const lines =
      'LA  - es\nTT  - Gout in the old\nAB  - La gota es común.\nAB  - The gout &amp; its cure. © 2030 Fernhollow';
    expect(await read(lines)).toMatchObject({ title: 'Gout in the old', text: 'The gout & its cure.', language: 'en' });
    expect(await read('LA  - es\nAB  - La gota es común.')).toMatchObject({ language: 'es' });
  });

  it('reports a last record without its end', async () => {
    expect((await readContent('TY  - JOUR\nTI  - Go')).error).toMatch(/cut off/);
  });
});

it('drops a copyright line that has no-break spaces', async () => {
  const { records } = await readContent('TY  - JOUR\nAB  - Gout hurts. (c)\u00a02023 The Authors.\nER  - \n');
  expect(records).toMatchObject([{ text: 'Gout hurts.' }]);
});
