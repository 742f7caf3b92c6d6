import { buildExtractor, type Figures, type KeywordResult, type Model } from '@keytruss/core';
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

export interface Contest {
  /** The documents that were left out because a model was trained on them. */
  seen: number;
  before: Figures;
  after: Figures;
  /** Both models' answers for each document, the greatest loss first. */
  differences: Difference[];
}

export function gainOf({ before, after }: Difference): number {
  return after.f1At10 - before.f1At10;
}

type Side = 'before' | 'after';
type Round = { document: LabelledDocument } & Record<Side, KeywordResult>;

function grade(rounds: readonly Round[], side: Side): { figures: Figures; answers: Answer[] } {
  const card = new Scorecard('phrase');
  for (const round of rounds) card.add(round.document, round[side].keywords);
  const { at5, at10 } = card.scores;
  return {
    figures: { documents: rounds.length, f1At5: at5?.f1 ?? 0, f1At10: at10?.f1 ?? 0 },
    answers: card.f1s.map((f1At10, at) => ({ f1At10, keywords: rounds[at][side].keywords.map(({ text }) => text) })),
  };
}

/**
 * Runs two rankers on a bounded sample of the documents on which that is fair: labelled, in the language of `after`,
 * and in the training of neither.
 */
export async function compareModels(corpus: Corpus, before: Model, after: Model): Promise<Contest> {
  const sample = new Sample<LabelledDocument>(SAMPLE_BUDGET);
  let seen = 0;
  for await (const batch of corpus()) {
    for (const document of batch.filter(isLabelled)) {
      if (hasSeen(before, document) || hasSeen(after, document)) seen++;
      else sample.add(document);
    }
  }

  const [earlier, later] = [before, after].map((model) => buildExtractor({ method: 'ranker' }, model));
  const rounds = sample.documents().flatMap((document) => {
    const result = later.extract(document);
    if (result.method !== 'ranker' || result.warnings?.includes('unsupported-language')) return [];
    return { document, before: earlier.extract(document), after: result };
  });
  const [first, second] = [grade(rounds, 'before'), grade(rounds, 'after')];
  const differences = rounds
    .map(({ document: { id, title, keywords } }, at) => ({
      id,
      title,
      known: keywords,
      before: first.answers[at],
      after: second.answers[at],
    }))
    .sort((a, b) => gainOf(a) - gainOf(b));
  return { seen, before: first.figures, after: second.figures, differences };
}
