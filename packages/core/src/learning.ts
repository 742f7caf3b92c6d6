// Training and evaluation have an entry of their own, so that extraction starts without them.
export * from './evaluation/evaluate.ts';
export { measureRanker } from './evaluation/measure-ranker.ts';
export * from './evaluation/protocols.ts';
export * from './evaluation/scorecard.ts';
export { type Pattern, patternsOf } from './graphlets/patterns.ts';
export { type Corpus, hashOfId, hasSeen, isHeldOut, isLabelled, type LabelledDocument } from './training/corpus.ts';
export { type Counted, type CountJob, countShard } from './training/count-shard.ts';
export { Sample } from './training/sample.ts';
export { MIN_LABELLED_DOCUMENTS, type TrainingHooks, trainModel } from './training/train-model.ts';
export * from './training/training-options.ts';
