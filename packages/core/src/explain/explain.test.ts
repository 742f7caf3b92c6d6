import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { buildExtractor } from '../extractor.ts';
import { decodeModel } from '../model/model-file.ts';
import { METHOD_NAMES } from '../options.ts';
import { explain } from './explain.ts';

const read = (path) => readFileSync(new URL(`../../../../${path}`, import.meta.url));
const lines = (path) =>
  String(read(path))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const model = decodeModel(read('models/starter.model'));
const [apnoea] = lines('examples/abstracts.jsonl');
const tricky = lines('examples/tricky-cases.jsonl').filter(({ text }) => typeof text === 'string');

it.each(METHOD_NAMES)('explains what %s extracts, and finds each keyword in the text', (method) => {
  for (const document of [apnoea, ...tricky]) {
    const explanation = explain(document, { method }, model);
    const result = buildExtractor({ method }, model).extract(document);
    expect(explanation).toMatchObject(result);
    for (const { field, start, occurrences } of explanation.keywords) {
      expect(occurrences).toContainEqual(expect.objectContaining({ field, start }));
    }
    expect(explanation.scores.slice(0, result.keywords.length)).toEqual(result.keywords.map(({ score }) => score));
    for (const { x, y } of explanation.graph.nodes) expect(x >= 0 && x <= 1 && y >= 0 && y <= 1).toBe(true);
  }
});

it("finds a keyword's variants, but not across a sentence's end", () => {
  const document = { title: 'Gout Flares', text: 'A gout flare hurts. It is gout. Flares return, as gout-flares do.' };
  const { occurrences } = explain(document, {}, model).keywords.find(({ key }) => key === 'gout flare');
  expect(occurrences.map(({ field, start, end }) => document[field].slice(start, end))).toEqual([
    'Gout Flares',
    'gout flare',
    'gout-flares',
  ]);
});

it("credits the best keyword's score to features, the greatest lift first", () => {
  const lifts = explain(apnoea, {}, model).keywords[0].features.map(({ lift }) => lift);
  expect(lifts[0]).toBeGreaterThan(0);
  expect(lifts).toEqual(lifts.toSorted((a, b) => b - a));
});

it("gives graphlets around a keyword's own words", () => {
  const text =
    'Polymerase chain reaction found breast cancer cells. Mesenchymal stem cells gave a growth factor receptor.';
  const { keywords } = explain(text, {}, model);
  expect(keywords.flatMap(({ graphlets }) => graphlets)).not.toEqual([]);
  for (const keyword of keywords) {
    for (const { words } of keyword.graphlets) expect(keyword.text.toLowerCase()).toContain(words[0].slice(0, 4));
  }
});

it.each(['main', 'dens', 'inf'])('marks the cut that %s makes', (method) => {
  const { graph, keywords } = explain(apnoea, { method, unit: 'word', decomposition: 'weighted-core' }, model);
  const inside = graph.nodes.filter(({ level }) => level >= graph.cuts[method]);
  expect(new Set(inside.map(({ key }) => key))).toEqual(new Set(keywords.map(({ key }) => key)));
});

it('matches known keywords as evaluation does', () => {
  const document = { text: 'Gout flares.', keywords: ['Gout Flare', 'allopurinol'] };
  expect(explain(document, { method: 'corerank', posFilter: false }, model).known).toEqual([
    { text: 'Gout Flare', found: true },
    { text: 'allopurinol', found: false },
  ]);
});

it.each([{ text: '' }, { text: 'Ala ma kota.', language: 'xx' }])('has nothing to show for %j', (document) => {
  expect(explain(document, {}, model)).toMatchObject({ keywords: [], graph: { nodes: [], shells: [] } });
});

it('draws only the innermost words of a long text, and refuses a longer one', () => {
  const text = Array.from({ length: 2000 }, (_, at) => `gene${(at * at) % 997}`).join(' ');
  const { graph } = explain(text, {}, model);
  expect([graph.nodes.length, graph.order]).toEqual([150, 499]);
  expect(() => explain('gout '.repeat(50_000), {}, model)).toThrow(/up to 200000 characters/);
});
