export { buildExtractor, type Extractor, type ExtractorInput } from './extractor.ts';
export * from './keyword-error.ts';
export type { Figures, Model, ModelManifest } from './model/model.ts';
export { decodeModel } from './model/model-file.ts';
export * from './options.ts';
export * from './records.ts';
