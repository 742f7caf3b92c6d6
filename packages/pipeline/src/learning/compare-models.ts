import { buildExtractor, type Model } from '@keytruss/core';
import {
  type Corpus,
  hasSeen,
  isHeldOut,
  isLabelled,
  type LabelledDocument,
  Sample,
  Scorecard,
} from '@keytruss/core/learning';

/** In characters: about 10,000 abstracts. */
const SAMPLE_BUDGET = 16_000_000;

export function heldOutOf(corpus: Corpus): Corpus {
  return async function* () {
    for await (const batch of corpus()) yield batch.filter(({ id }) => isHeldOut(id));
  };
}

/**
 * A bounded sample of the documents on which two models can be compared fairly: labelled, in the language of `after`,
 * and in the training of neither. `seen` counts those that were.
 */
export async function fairDocuments(
  corpus: Corpus,
  before: Model,
  after: Model,
): Promise<{ documents: LabelledDocument[]; seen: number }> {
  const sample = new Sample<LabelledDocument>(SAMPLE_BUDGET);
  let seen = 0;
  for await (const batch of corpus()) {
    for (const document of batch.filter(isLabelled)) {
      if (hasSeen(before, document) || hasSeen(after, document)) seen++;
      else sample.add(document);
    }
  }
  const extractor = buildExtractor({ method: 'ranker' }, after);
  const documents = sample.documents().filter((document) => {
    const { method, warnings } = extractor.extract(document);
    return method === 'ranker' && !warnings?.includes('unsupported-language');
  });
  return { documents, seen };
}

/** What one model's ranker makes of a document. */
interface Answer {
  f1At10: number;
  keywords: string[];
}

export interface Difference {
  id: string;
  title?: string;
  known: string[];
  before: Answer;
  after: Answer;
}

function answersOf(model: Model, documents: readonly LabelledDocument[]): Answer[] {
  const extractor = buildExtractor({ method: 'ranker' }, model);
  const card = new Scorecard('phrase');
  const lists = documents.map((document) => {
    const { keywords } = extractor.extract(document);
    card.add(document, keywords);
    return keywords.map(({ text }) => text);
  });
  return card.f1s.map((f1At10, at) => ({ f1At10, keywords: lists[at] }));
}

export function gainOf({ before, after }: Difference): number {
  return after.f1At10 - before.f1At10;
}

/** Both models' answers for each document, the greatest loss first. */
export function diffModels(before: Model, after: Model, documents: readonly LabelledDocument[]): Difference[] {
  const [earlier, later] = [before, after].map((model) => answersOf(model, documents));
  return documents
    .map(({ id, title, keywords }, at) => ({ id, title, known: keywords, before: earlier[at], after: later[at] }))
    .sort((a, b) => gainOf(a) - gainOf(b));
}
