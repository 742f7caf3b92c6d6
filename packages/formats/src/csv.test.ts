import { expect, it } from 'vitest';
import { readContent } from './testing/samples.ts';

const read = (content, options?) => readContent(content, options, 'table.csv');
const expected = [{ id: '7', title: 'Ménière', text: 'Dizzy, "often"\nat night', keywords: ['vertigo', 'ear'] }];
const TEXT = '"Dizzy, ""often""\nat night"';

it.each([
  `id,title,text,keywords\n7,Ménière,${TEXT},vertigo; ear`,
  `\ufeff"PMID";"Title";"ABSTRACT";"Author Keywords"\n7.0;Ménière;${TEXT};vertigo, ear\n;;;\n`.replaceAll('\n', '\r\n'),
  `My export\n\nKeywords\tid\t Title \tText\nvertigo|ear\t7\tMénière\t${TEXT}\nKeywords\tid\t Title \tText\n`,
])('reads a table however it was saved, case %#', async (content) => {
  expect(await read(content)).toEqual({ records: expected, rejections: [] });
  expect(await readContent(content)).toEqual({ records: expected, rejections: [] });
});

it("reads Web of Science's tags, where ID is Keywords Plus and quotes are text", async () => {
  const { records } = await readContent('PT\tTI\tDE\tID\tAB\tUT\nJ\t"Gout\turate\tRISK\tThe cure.\tWOS:1\t\n');
  expect(records).toMatchObject([{ id: 'WOS:1', title: '"Gout', keywords: ['urate'], meta: { indexTerms: ['RISK'] } }]);
});

it('takes columns by flag, and names one that is missing', async () => {
  const content = 'Nr,Summary,Ward\n1,Gout,East';
  expect((await read(content)).error).toMatch(/no title or text column.*--text-field/);
  expect((await read(content, { textField: 'summary', idField: 'Key' })).error).toMatch(/no column Key/);
  const { records } = await read(content, { textField: 'summary', idField: 'nr', metaFields: ['Ward'] });
  expect(records).toMatchObject([{ id: '1', text: 'Gout', meta: { Ward: 'East' } }]);
});

it('rejects a bad row by its line, and reads on', async () => {
  const { records, rejections } = await read(
    Buffer.from('pmid,text\n1,"a\nb"\n2,x,y\n3,caf\xe9\n4E+07,x\n5,fine', 'latin1'),
  );
  expect(records.map(({ id }) => id)).toEqual(['1', '5']);
  expect(rejections.map(({ line, reason }) => `${line} ${reason}`).join()).toMatch(
    /4 the row has 3.*5 not UTF-8.*6 4E\+07 is no PMID/,
  );
});

it('does not take a note under the table for a title', async () => {
  expect(await read('Title,Abstract\nGout,\nExported today')).toMatchObject({
    records: [{}],
    rejections: [{ line: 3 }],
  });
});

it('reports a quote that is never closed, after the rows before it', async () => {
  expect(await read('id,text\n1,fine\n2,"cut of')).toMatchObject({
    records: [{ id: '1' }],
    error: expect.stringMatching(/line 3/),
  });
});
