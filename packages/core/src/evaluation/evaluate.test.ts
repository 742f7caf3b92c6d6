import fc from 'fast-check';
import porter from 'natural/lib/natural/stemmers/porter_stemmer.js';
import { describe, expect, it } from 'vitest';
import lexicon from 'wink-lexicon/src/lexicon.js';
import { decodeModel } from '../model/model-file.ts';
import { inventedCorpus } from '../testing/corpus.ts';
import { porterStem } from '../text/english-stem.ts';
import { trainModel } from '../training/train-model.ts';
import { evaluate } from './evaluate.ts';
import { mannWhitney } from './mann-whitney.ts';
import { Scorecard } from './scorecard.ts';

function score(protocol, text, gold, found) {
  const card = new Scorecard(protocol);
  card.add(
    { id: '1', text, keywords: gold },
    found.map((keyword) => ({ text: keyword })),
  );
  return card.scores;
}

describe('the protocols', () => {
  it('match whole phrases by stem, count absent ones, and count a short list as k', () => {
    const gold = ['Crohn’s disease', 'IL-6', 'gut', 'Guts', 'absent phrase'];
    const scores = score('phrase', '', gold, ['crohn diseases', 'IL 6', 'il-6', 'gut wall']);
    expect(scores).toMatchObject({ precision: 2 / 3, recall: 2 / 4, at5: { f1: 4 / 9 }, at10: { f1: 4 / 14 } });
  });

  it('match words, with stop words and without single characters', () => {
    const scores = score('word', 'The quality of cells.', ['quality of life', 'T cells'], ['cell', 'quality', 'assay']);
    expect(scores).toMatchObject({
      precision: 2 / 3,
      recall: 2 / 4,
      topFiveWords: { precision: 2 / 3, recall: 2 / 3 },
    });
  });

  it("stem exactly as natural's Porter stemmer does", () => {
    expect(Object.keys(lexicon).filter((word) => porterStem(word) !== porter.stem(word))).toEqual([]);
  });
});

describe('the Mann-Whitney test', () => {
  it("gives SciPy's p-values", () => {
    expect(mannWhitney([1, 2, 2, 3, 5], [2, 4, 5, 6, 6, 7]).p).toBeCloseTo(0.0641466187344, 10);
    const range = (from) => Array.from({ length: 50 }, (_, index) => from + index);
    expect(mannWhitney(range(0), range(30)).p / 4.63823477014e-13).toBeCloseTo(1, 8);
    expect(mannWhitney([1, 1], [1, 1]).p).toBe(1);
  });

  it('counts the pairs that the first sample wins', () => {
    const sample = fc.array(fc.nat(5), { minLength: 1 });
    fc.assert(
      fc.property(sample, sample, (first, second) => {
        const wins = first.flatMap((a) => second.map((b) => (Math.sign(a - b) + 1) / 2));
        expect(mannWhitney(first, second).u).toBe(wins.reduce((a, b) => a + b));
      }),
      { seed: 1 },
    );
  });
});

describe('evaluate', () => {
  const methods = { ranker: { top: 2 }, corerank: { method: 'corerank', top: 2 } };

  it('leaves out and counts the documents that the model was trained on, under any id', async () => {
    const trained = inventedCorpus(60);
    const model = decodeModel(await trainModel(() => [trained], { holdOut: false }));
    const copy = { ...trained[0], id: 'copy' };
    const revised = { ...trained[1], text: 'Withdrawn.' };
    const sameIds = inventedCorpus(10, 2).map((document, index) => ({
      ...document,
      title: `Other ${index}`,
      id: trained[index + 2].id,
    }));
    const result = await evaluate(() => [[copy, revised, ...sameIds]], { methods, protocol: 'phrase', model });
    expect(result).toMatchObject({ documents: 10, trainedOn: 2 });
    await expect(evaluate(() => [trained], { methods, protocol: 'phrase', model })).rejects.toThrow(
      /trained on all 60/,
    );
  });

  it('cross-validates, scoring each document once, and compares the methods', async () => {
    const result = await evaluate(() => [inventedCorpus(150)], { methods, protocol: 'phrase', folds: 5 });
    expect(result.documents).toBe(150);
    expect(result.methods[0].f1).toBeGreaterThan(result.methods[1].f1);
    expect(result.comparisons).toEqual([
      { methods: ['ranker', 'corerank'], u: expect.any(Number), p: expect.closeTo(0, 3) },
    ]);
  });
});
