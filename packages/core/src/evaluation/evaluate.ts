import { buildExtractor } from '../extractor.ts';
import { KeywordError } from '../keyword-error.ts';
import type { Model } from '../model/model.ts';
import { decodeModel } from '../model/model-file.ts';
import { type ExtractionOptions, needsModel, resolveOptions } from '../options.ts';
import { type Corpus, hashOfId, hasSeen, isLabelled } from '../training/corpus.ts';
import { type TrainingHooks, trainModel } from '../training/train-model.ts';
import type { TrainingOptions } from '../training/training-options.ts';
import { mannWhitney } from './mann-whitney.ts';
import { type Protocol, Scorecard, type Scores } from './scorecard.ts';

export interface EvaluationPlan {
  /** What to compare, by the name to report it under. */
  methods: Record<string, ExtractionOptions>;
  protocol: Protocol;
  /** The model of the learned methods, unless there are folds. */
  model?: Model;
  /** Cross-validate: score each fold with a model trained on the others. */
  folds?: number;
  training?: TrainingOptions;
  onProgress?: TrainingHooks['onProgress'];
}

export interface Evaluation {
  protocol: Protocol;
  /** The documents scored: the same for every method. */
  documents: number;
  /** Those left out because the model was trained on them. */
  trainedOn: number;
  methods: (Scores & { method: string })[];
  /** The Mann-Whitney test of each two methods' F1 per document: F1@10 for phrases. */
  comparisons: { methods: [string, string]; u: number; p: number }[];
}

function foldOf(corpus: Corpus, keeps: (hash: number) => boolean): Corpus {
  return async function* () {
    for await (const batch of corpus()) yield batch.filter(({ id }) => keeps(hashOfId(id)));
  };
}

/** Each part of the corpus, with the model to score it with. */
async function* rounds(corpus: Corpus, plan: EvaluationPlan): AsyncIterable<{ part: Corpus; model?: Model }> {
  const { folds, onProgress } = plan;
  const learns = Object.values(plan.methods).some((options) => needsModel(resolveOptions(options).method));
  if (!learns || folds === undefined) {
    yield { part: corpus, model: learns ? plan.model : undefined };
    return;
  }
  for (let fold = 0; fold < folds; fold++) {
    const others = foldOf(corpus, (hash) => hash % folds !== fold);
    const hooks: TrainingHooks = {
      onProgress: (step, share) => onProgress?.(`fold ${fold + 1} of ${folds}: ${step}`, share),
    };
    const model = decodeModel(await trainModel(others, { ...plan.training, holdOut: false }, hooks));
    yield { part: foldOf(corpus, (hash) => hash % folds === fold), model };
  }
}

/** Scores methods against the keywords of a corpus's labelled documents. */
export async function evaluate(corpus: Corpus, plan: EvaluationPlan): Promise<Evaluation> {
  const entries = Object.entries(plan.methods).map(([name, options]) => ({
    name,
    options,
    card: new Scorecard(plan.protocol),
  }));
  let documents = 0;
  let trainedOn = 0;
  for await (const { part, model } of rounds(corpus, plan)) {
    const extractors = entries.map(({ options }) => buildExtractor(options, model));
    for await (const batch of part()) {
      const labelled = batch.filter(isLabelled);
      const unseen = labelled.filter((document) => !(model && hasSeen(model, document)));
      trainedOn += labelled.length - unseen.length;
      documents += unseen.length;
      for (const [index, { card }] of entries.entries()) {
        for (const document of unseen) card.add(document, extractors[index].extract(document).keywords);
      }
      plan.onProgress?.('scoring');
    }
  }
  if (documents === 0) {
    const advice = `the model was trained on all ${trainedOn} documents; evaluate on others, or cross-validate with --folds 5`;
    throw new KeywordError('TOO_FEW_LABELS', trainedOn > 0 ? advice : 'no document has keywords to evaluate against');
  }

  const comparisons = entries.flatMap((one, index) =>
    entries.slice(index + 1).map((other) => ({
      methods: [one.name, other.name] as [string, string],
      ...mannWhitney(one.card.f1s, other.card.f1s),
    })),
  );
  const methods = entries.map(({ name, card }) => ({ method: name, ...card.scores }));
  return { protocol: plan.protocol, documents, trainedOn, methods, comparisons };
}
