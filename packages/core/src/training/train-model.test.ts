import { beforeAll, describe, expect, it } from 'vitest';
import { buildExtractor } from '../extractor.ts';
import { forEachGraphlet } from '../graphlets/enumerate.ts';
import { buildNeighbourGraph } from '../graphlets/neighbour-graph.ts';
import { readGraphletKey } from '../graphlets/orbits.ts';
import { patternsOf } from '../graphlets/patterns.ts';
import { decodeModel } from '../model/model-file.ts';
import { inventedCorpus } from '../testing/corpus.ts';
import { ENGLISH } from '../text/languages.ts';
import { scan } from '../text/scanner.ts';
import { Vocabulary } from '../text/vocabulary.ts';
import { isHeldOut } from './corpus.ts';
import { countShard } from './count-shard.ts';
import { Sample } from './sample.ts';
import { trainModel } from './train-model.ts';

const documents = inventedCorpus(300);
const vocabulary = new Vocabulary(ENGLISH);

/** A graphlet as its orbit, its pivot and its set of other words, which is enough to tell counts apart in a list. */
const nameOf = (orbit, [pivot, ...others]) => `O${orbit} ${pivot} ${others.sort((a, b) => a.localeCompare(b)).join()}`;
const sorted = (lines) => lines.sort((a, b) => a.localeCompare(b));

/** Counts every graphlet of every document in one Map, with no pruning. */
function mineNaively(corpus, hubs, minSupport) {
  const ids = new Map();
  const counts = new Map();
  for (const document of corpus) {
    const text = scan(document, vocabulary);
    const graph = buildNeighbourGraph(text, hubs);
    const keys = Array.from(text.termForms.subarray(0, graph.vertexCount), (form) => vocabulary.keys[form]);
    for (const [vertex, key] of keys.entries()) graph.labels[vertex] = ids.get(key) ?? ids.set(key, ids.size).get(key);
    const gold = document.keywords.flatMap((keyword) => vocabulary.keyOf(keyword).split(' '));
    forEachGraphlet(graph, { findAll: (_pairs, count) => new Int32Array(count) }, (pivot, ...key) => {
      const [support, positive] = counts.get(key.join()) ?? [0, 0];
      counts.set(key.join(), [support + 1, positive + Number(gold.includes(keys[pivot]))]);
    });
  }
  const words = [...ids.keys()];
  return [...counts]
    .filter(([, [support]]) => support >= minSupport)
    .map(([key, count]) => {
      const { orbit, wordIds } = readGraphletKey(Int32Array.from(key.split(',')), 0);
      return `${nameOf(
        orbit,
        wordIds.map((id) => words[id]),
      )} ${count.join()}`;
    });
}

describe('mining', () => {
  it.each([
    [false, 3],
    [false, 1],
    [true, 4],
  ])(
    'finds, pruned and in shards, exactly what unpruned mining finds (hubs %s, support %i)',
    async (hubs, minSupport) => {
      const corpus = documents.slice(0, 100);
      let splits = 0;
      const runJob = async (job) => {
        const counted = await countShard(() => [corpus], job, 1);
        if (counted.to < job.to) splits++;
        return counted;
      };
      const model = decodeModel(
        await trainModel(() => [corpus], { hubs, minSupport, holdOut: false }, { runJob, shards: 2 }),
      );
      const mined = [...patternsOf(model)].map(
        ({ orbit, words, support, keywordCount }) =>
          `${nameOf(
            orbit,
            words.map((word) => vocabulary.keyOf(word)),
          )} ${support},${keywordCount}`,
      );
      expect(mined.length).toBeGreaterThan(50);
      expect(splits).toBeGreaterThan(0);
      expect(sorted(mined)).toEqual(sorted(mineNaively(corpus, hubs, minSupport)));
    },
  );
});

describe('a trained model', () => {
  let bytes;
  beforeAll(async () => {
    bytes = await trainModel(() => [documents]);
  });

  it('has the same bytes whatever the order, the batches and the shards', async () => {
    const reversed = documents.toReversed();
    const again = await trainModel(() => [reversed.slice(0, 7), reversed.slice(7)], {}, { shards: 3 });
    expect(Buffer.from(again).equals(bytes)).toBe(true);
  });

  it('records the hold-out rule, and its figures on the documents held out', () => {
    const heldOut = documents.filter(({ id }) => isHeldOut(id)).length;
    expect(decodeModel(bytes).manifest).toMatchObject({
      holdOutRule: 'id-hash-1-in-10',
      counts: { trained: documents.length - heldOut, heldOut },
      figures: { documents: heldOut },
    });
  });

  it('finds the keywords of new documents, with scores near 1, and scores the rest near 0', () => {
    const extractor = buildExtractor({ minScore: 0.5 }, decodeModel(bytes));
    const right = inventedCorpus(50, 2).filter((document) => {
      const found = extractor.extract(document).keywords.map(({ text }) => text);
      return sorted(found).join() === sorted([...new Set(document.keywords)]).join();
    });
    expect(right.length).toBeGreaterThanOrEqual(45);
  });

  it('gives at most five words by graphlet-bayes, and none where none is positive', () => {
    const extractor = buildExtractor({ method: 'graphlet-bayes', unit: 'word' }, decodeModel(bytes));
    const lists = inventedCorpus(50, 2).map((document) => [
      document.keywords.join(' '),
      extractor.extract(document).keywords,
    ]);
    expect(Math.max(...lists.map(([, keywords]) => keywords.length))).toBe(5);
    const words = lists.flatMap(([gold, keywords]) => keywords.map(({ text }) => gold.includes(text)));
    // About one word in four of these documents is part of a keyword.
    expect(words.filter(Boolean).length / words.length).toBeGreaterThan(0.5);
    expect(extractor.extract('Volcanic ash buries alpine meadows.').keywords).toEqual([]);
  });

  it('ranks rare words above common ones by tfidf', () => {
    const { keywords } = buildExtractor({ method: 'tfidf' }, decodeModel(bytes)).extract(
      'A cohort, a fracture and a volcano.',
    );
    expect(keywords.map(({ text }) => text)).toEqual(['volcano', 'fracture', 'cohort']);
  });

  it('is used for its own language, and leaves others to corerank', async () => {
    const french = documents.slice(0, 30).map((document) => ({ ...document, language: 'fr' }));
    const english = documents.slice(30).map((document) => ({ ...document, language: 'en' }));
    const model = decodeModel(await trainModel(() => [french, english], { language: 'fr', holdOut: false }));
    const extractor = buildExtractor({}, model);
    expect(model.manifest.counts.trained).toBe(30);
    expect(extractor.extract('Le paludisme des marais').method).toBe('ranker');
    expect(extractor.extract({ text: 'Malaria in marshes', language: 'en' }).method).toBe('corerank');
  });
});

it('refuses to train on too few labels', async () => {
  const unlabelled = documents.slice(19).map((document) => ({ ...document, keywords: [' '] }));
  await expect(trainModel(() => [documents.slice(0, 19), unlabelled])).rejects.toMatchObject({
    code: 'TOO_FEW_LABELS',
    message: expect.stringMatching(/19 documents .* needs 20/),
  });
});

it('samples the same documents in any order, within its budget', () => {
  const sampleOf = (all) => {
    const sample = new Sample(30_000);
    for (const document of all) sample.add(document);
    return sample.documents();
  };
  expect(sampleOf(documents)).toHaveLength(20);
  expect(sampleOf(documents.toReversed())).toEqual(sampleOf(documents));
});
