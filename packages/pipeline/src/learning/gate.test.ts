import { decodeModel } from '@keytruss/core';
import { isHeldOut, trainModel } from '@keytruss/core/learning';
import { inventedCorpus } from '@keytruss/core/testing';
import { expect, it } from 'vitest';
import { labelledBy, withShuffledLabels } from '../../../../infra/testing/relabel.ts';
import { judge } from './gate.ts';

const topical = inventedCorpus(300);
const documents = labelledBy(['cohort', 'sample', 'baseline', 'clinic', 'survey'], topical);
const heldOut = documents.filter(({ id }) => isHeldOut(id)).length;
const byOtherWords = (some) => labelledBy(['period', 'visit', 'record', 'trend', 'margin'], some);
const train = async (some, options = {}) => decodeModel(await trainModel(() => [some], options));
const [good, other] = [await train(documents), await train(byOtherWords(topical))];
const gate = { minHeldOut: heldOut };

async function objections(some, active, candidate, rules = gate) {
  return (await judge(() => [some], active, candidate, rules)).objections;
}

it('passes a candidate that is better or as good, and refuses one that is worse', async () => {
  expect(await objections(documents, other, good)).toEqual([]);
  expect(await objections(documents, good, good)).toEqual([]);
  expect(await objections(documents, good, other)).toHaveLength(1);
});

it('refuses a candidate that is worse on the reference documents alone', async () => {
  const reference = byOtherWords(inventedCorpus(40, 2));
  expect(await objections(documents, other, good, { ...gate, reference })).toEqual([
    expect.stringMatching(/^on 40 reference documents its F1@10 is [\d.]+ points below/),
  ]);
});

it('needs enough documents in its language that neither model has seen', async () => {
  const tooFew = (found, seen) => [
    expect.stringContaining(`${found} held-out documents are new to both models (${seen} `),
  ];
  expect(await objections(documents, other, good, { minHeldOut: heldOut + 1 })).toEqual(tooFew(heldOut, 0));
  expect(await objections(documents, await train(documents, { holdOut: false }), good)).toEqual(tooFew(0, heldOut));
  const foreign = documents.map((document) => ({ ...document, language: 'fr' }));
  expect(await objections(foreign, other, good)).toEqual(tooFew(0, 0));
});

it('refuses a tie on labels that do not belong to their documents', async () => {
  expect(await objections(withShuffledLabels(topical), good, good)).toEqual([expect.stringContaining('labels belong')]);
});
