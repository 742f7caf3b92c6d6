import { expect, it } from 'vitest';
import { article, articleSet, readContent } from './testing/samples.ts';

const read = async (elements, options?) => (await readContent(articleSet(elements), options)).records;
const other = (language, text) =>
  `<OtherAbstract Language="${language}"><AbstractText>${text}</AbstractText></OtherAbstract>`;
const FRENCH = '<Language>fre</Language><VernacularTitle>Le paludisme.</VernacularTitle>';

it('carries journal, year, DOI and MeSH in meta, and MeSH as labels only when asked', async () => {
  const journal =
    '<Journal><JournalIssue><PubDate><MedlineDate>1998 Dec-1999 Jan</MedlineDate></PubDate></JournalIssue><Title>J</Title></Journal>';
  const mesh = '<MeshHeadingList><MeshHeading><DescriptorName>Gout</DescriptorName></MeshHeading></MeshHeadingList>';
  const record = article(1, '[3H]Urate [letter]', `${journal}<ELocationID EIdType="doi">10.1000/x</ELocationID>`, mesh);
  expect(await read(record)).toEqual([
    {
      id: '1',
      title: '[3H]Urate [letter]',
      language: 'en',
      meta: { journal: 'J', year: 1998, doi: '10.1000/x', mesh: ['Gout'] },
    },
  ]);
  expect((await read(record, { indexTerms: true }))[0].keywords).toEqual(['Gout']);
});

it.each([
  [
    '[Malaria].',
    '<Abstract><AbstractText>Fever.</AbstractText></Abstract>',
    other('fre', 'Fièvre.'),
    'Malaria.',
    'Fever.',
    'en',
  ],
  ['[Malaria].', '', other('fre', 'Fièvre.'), 'Le paludisme.', 'Fièvre.', 'fre'],
  ['[Malaria].', '', other('chi', '发烧'), 'Malaria.', undefined, 'en'],
  ['[Not Available].', '', '', 'Le paludisme.', undefined, 'fre'],
])('chooses one language for a French article, case %#', async (english, abstract, others, title, text, language) => {
  expect(await read(article(1, english, abstract + FRENCH, others))).toEqual([
    expect.objectContaining({ title, language, ...(text && { text }) }),
  ]);
});

it('keeps only the highest version, however far apart the two are', async () => {
  const between = Array.from({ length: 3000 }, (_, index) => article(index + 2, 'Other')).join('');
  const records = await read(article(1, 'Old') + between + article(1, 'New', '', '', 2));
  expect(records.filter(({ id }) => id === '1')).toMatchObject([{ title: 'New' }]);
  expect(records).toHaveLength(3001);
});

it('is not misled by the elements that it skips', async () => {
  const abstract = '<Abstract><AbstractText>Kept <![CDATA[</AuthorList>]]></AbstractText></Abstract>';
  const nested = '<ReferenceList><ReferenceList></ReferenceList></ReferenceList><ReferenceList></ReferenceList>';
  const records = await read(
    article(1, 'A', `<!-- <AuthorList> -->${abstract}`) + article(2, 'B', '<AuthorList/>', nested),
  );
  expect(records).toMatchObject([{ text: 'Kept </AuthorList>' }, { title: 'B' }]);
});

it('reads files that were joined, and a set without records', async () => {
  const joined = articleSet(article(1, 'A')) + articleSet() + articleSet(article(2, 'B'));
  expect(await readContent(joined)).toEqual({ records: [expect.anything(), expect.anything()], rejections: [] });
});

it('reports a cut at any byte, and gives the whole records before it', async () => {
  const whole = articleSet(article(1, 'A'), article(2, 'B')).trim();
  for (let cut = 1; cut < whole.length; cut += 3) {
    const { records, error } = await readContent(whole.slice(0, cut), {}, 'cut.xml');
    expect(error, `cut at ${cut}`).toMatch(/cut\.xml/);
    expect(records).toHaveLength(whole.slice(0, cut).split('</PubmedArticle>').length - 1);
  }
});

it('reports two records that damage has merged', async () => {
  const [a, b] = [1, 2].map((pmid) => article(pmid, 'T', '<AuthorList>|</AuthorList>').split('|'));
  const merged = a[0] + b.join('');
  expect((await readContent(articleSet(merged))).error).toMatch(/malformed/);
});
