import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { buildExtractor } from './extractor.ts';
import { graphOfWords } from './graph/to-graphology.ts';
import { decodeModel } from './model/model-file.ts';
import { METHOD_NAMES } from './options.ts';

const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url));
const model = decodeModel(read('models/starter.model'));
const extract = (input, options) => buildExtractor(options, model).extract(input);
const textsOf = (input, options) => extract(input, options).keywords.map(({ text }) => text);
const cases = read('examples/tricky-cases.jsonl')
  .toString()
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const textOfCase = (name) => cases.find(({ id }) => id === name).text;

describe.each(['ranker', 'corerank', 'textrank', 'tfidf'])('the tricky cases, by %s', (method) => {
  it.each(cases.filter(({ kind }) => !/pubmed|medline/.test(kind)))('$id', ({ id, text, must_keep, must_not }) => {
    const fold = (phrase) => (id === 'stopword-lookalike-symbols' ? phrase : phrase.normalize().toLowerCase());
    const found = textsOf(text, { method, top: 1000 }).map(fold);
    expect(must_keep.filter((kept) => !found.some((keyword) => keyword.includes(fold(kept))))).toEqual([]);
    expect(must_not.filter((wrong) => found.includes(fold(wrong)))).toEqual([]);
  });

  it('has MERS-CoV and IL-6 in the top ten', () => {
    expect(textsOf(textOfCase('hyphen-digit-names'), { method })).toEqual(expect.arrayContaining(['MERS-CoV', 'IL-6']));
  });

  it('makes one entry of singular, plural and capitalised forms', () => {
    const { keywords } = extract(textOfCase('plural-case-duplicates'), { method, top: 100 });
    expect(keywords.filter(({ text }) => /^coronary stents?$/i.test(text)).map(({ key }) => key)).toEqual([
      'coronari stent',
    ]);
  });

  it('gives an empty list for no words, and flags an unspaced script', () => {
    expect([textsOf('', { method }), textsOf(textOfCase('only-stopwords'), { method })]).toEqual([[], []]);
    expect(extract(textOfCase('unspaced-script'), { method })).toMatchObject({
      keywords: [],
      warnings: ['unsupported-language'],
    });
  });
});

// biome-ignore format: a list of pieces
const PIECES = [
  'cell', 'Cells', 'bone', 'loss', 'IL-6', 'E. coli', 'of', 'the', 'ALL', 'A', 'type', '2', 'bone loss (BL)', 'BL', 'grew', 'METHODS:',
  "Crohn's", 'constructor', 'http://a.org/b', '𝛼', '高', 'e\u0301', '\0', '\ud83d', ...' .,-/()\n+@\''.split(''),
];
const soup = fc
  .array(fc.tuple(fc.constantFrom(...PIECES), fc.constantFrom(' ', ' ', '')), { maxLength: 80, size: 'max' })
  .map((pieces) => pieces.flat().join(''));
const anyText = fc.oneof(soup, soup, fc.string({ unit: 'binary', maxLength: 60 }));

describe.each(METHOD_NAMES)('%s, on any text', (method) => {
  it.each(['phrase', 'word'])('keeps the contract for each %s', (unit) => {
    const all = buildExtractor({ method, unit, top: 1000 }, model);
    const few = buildExtractor({ method, unit, top: 3 }, model);
    fc.assert(
      fc.property(fc.record({ title: anyText, text: anyText }), (document) => {
        const analysis = all.analyse(document);
        const { keywords } = all.extract(document);
        for (const [index, { text, field, start, end, score }] of keywords.entries()) {
          expect(text).toBe(document[field].slice(start, end));
          expect(text).toMatch(/\p{L}/u);
          expect(score > 0 && score <= (keywords[index - 1]?.score ?? Number.MAX_VALUE)).toBe(true);
        }
        expect(new Set(keywords.map(({ key }) => key)).size).toBe(keywords.length);
        expect(few.extract({ ...document, keywords: ['cell'] }).keywords).toEqual(keywords.slice(0, 3));
        expect(all.rank(document, analysis).keywords).toEqual(keywords);
      }),
      { seed: 7, numRuns: 100, endOnFailure: true },
    );
  });
});

describe('an extractor', () => {
  const metals = 'Zinc, cobalt, nickel, copper, selenium, manganese.';

  it.each(METHOD_NAMES.filter((name) => name !== 'graphlet-bayes'))(
    'finds a lone word, even a verb, by %s',
    (method) => {
      expect([textsOf('Malaria', { method }), textsOf('It vanished.', { method })]).toEqual([
        ['Malaria'],
        ['vanished'],
      ]);
    },
  );

  it('breaks ties by first occurrence, and cuts by count, share or score', () => {
    const tied = { method: 'corerank', window: 10 };
    expect(textsOf(metals, { ...tied, top: 2 })).toEqual(['Zinc', 'cobalt']);
    expect(textsOf(metals, { ...tied, top: '50%' })).toEqual(['Zinc', 'cobalt', 'nickel']);
    expect(textsOf(metals, { ...tied, minScore: 31 })).toEqual([]);
  });

  it('shows a phrase as it first occurs, in its own case', () => {
    const shown = (text) => textsOf({ title: 'Brain Metastasis', text }, { method: 'corerank' });
    expect([shown('of brain metastasis'), shown('of brain metastases')]).toEqual([
      ['brain metastasis'],
      ['Brain Metastasis'],
    ]);
  });

  it('gives the whole level for main, unless told how many', () => {
    const text = Array.from({ length: 12 }, (_, index) => `gene${index}x`).join(', ');
    expect(textsOf(text, { method: 'main', window: 12 })).toHaveLength(12);
    expect(textsOf(text, { method: 'main', window: 12, top: 4 })).toHaveLength(4);
  });

  it.each(['ranker', 'corerank'])('blocks whole phrases in any variant, and no others, by %s', (method) => {
    const found = textsOf('Heart failure is common. Acute heart failure is not.', {
      method,
      blockPhrases: ['HEART failures'],
    });
    expect(found).toContain('Acute heart failure');
    expect(found.map((text) => text.toLowerCase())).not.toContain('heart failure');
  });

  it('joins an abbreviation to its long form, and lists no fragment of a phrase', () => {
    const text =
      'Obstructive sleep apnoea (OSA) is common. OSA raises blood pressure, and treating OSA lowers blood pressure.';
    const { keywords } = extract({ title: 'Obstructive sleep apnoea in drivers', text });
    const entries = keywords.map(({ text, aliases = [] }) => [text, ...aliases].join('|').toLowerCase());
    expect(entries.filter((entry) => /apnoea|^osa$/.test(entry))).toEqual(['obstructive sleep apnoea|osa']);
    expect(entries.filter((entry) => /^(blood|pressure)$/.test(entry))).toEqual([]);
  });

  it('gives the same result after its cache of words has filled and been emptied', () => {
    const extractor = buildExtractor({}, model);
    const before = extractor.extract(metals);
    for (let batch = 0; batch < 2; batch++) {
      extractor.extract(Array.from({ length: 130_000 }, (_, index) => `w${batch}x${index}`).join(' '));
    }
    expect(extractor.extract(metals)).toEqual(before);
  });

  it('narrows a window that a long document cannot afford, and says so', () => {
    const text = 'bone loss fat mass '.repeat(1000);
    expect(extract(text, { method: 'dens', window: 1000 }).warnings).toEqual(['window-narrowed']);
    expect(extract(text, { method: 'dens', window: 20 }).warnings).toBeUndefined();
  });

  it.each([
    [{ id: 'big', text: 'a '.repeat(1_100_000) }, {}, /document big is over the limit/],
    [{ id: 'none' }, {}, /needs a title or a text/],
    [{ title: 7, text: 'x' }, {}, /as a string/],
    ['x', { window: 1 }, /window must be an integer from 2/],
    ['x', { topp: 3 }, /unknown option topp/],
    ['x', { language: 'frnch' }, /language must be one of en, fr/],
  ])('refuses bad input by name (%#)', (input, options, message) =>
    expect(() => extract(input, options)).toThrow(message),
  );
});

describe('languages', () => {
  it.each([
    ['fr', "Les maladies de l'hôpital sont une maladie.", ['maladie', 'hôpital']],
    ['ger', 'Die Krankheiten der Leber sind eine Krankheit.', ['Krankheiten', 'Leber']],
    ['es-MX', 'Las células del hígado son una célula.', ['células', 'hígado']],
    ['Italian', "Le infezioni dell'ospedale sono una infezione.", ['infezioni', 'ospedale']],
    ['pt', 'As doenças do fígado são uma doença.', ['doenças', 'fígado']],
    ['nl', 'De bloemen van het eiland zijn een bloem.', ['bloemen', 'eiland']],
    ['ru', 'Болезни в печени и болезнь.', ['болезнь', 'печени']],
  ])('stems and stops %s, with a graph method', (language, text, expected) => {
    const { keywords, method, warnings } = extract({ text, language });
    expect({ method, warnings }).toEqual({ method: 'corerank' });
    expect(keywords.map((keyword) => keyword.text)).toEqual(expected.map((word) => expect.stringContaining(word)));
    expect(extract(text, { language }).keywords).toEqual(keywords);
  });

  it('flags a language that it lacks, and foreign text that names none', () => {
    expect(extract({ text: 'Maksan sairaudet', language: 'fi' })).toMatchObject({
      keywords: [],
      warnings: ['unsupported-language'],
    });
    for (const text of [
      'Le paludisme dans les marais et sur la côte.',
      'Болезни печени у детей',
      'Die Regierung will Windkraft und Solaranlagen bis 2030 ausbauen, sagte der Minister.',
    ]) {
      expect(extract(text).warnings).toEqual(['unsupported-language']);
    }
  });
});

it('hands out the graph-of-words with its numbers', () => {
  const graph = graphOfWords('Bones, fat, muscle and bone; skin.', { window: 2, decomposition: 'core' });
  expect(graph.nodes()).toEqual(['bone', 'fat', 'muscl', 'skin']);
  expect(graph.getNodeAttributes('bone')).toEqual({
    label: 'Bones',
    frequency: 2,
    core: 2,
    weightedCore: 2,
    truss: 3,
    coreRank: 5,
  });
  expect(graph.getEdgeAttributes('bone', 'skin')).toEqual({ weight: 1 });
});
