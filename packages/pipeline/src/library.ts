export type {
  Deletion,
  ExtractionOptions,
  Extractor,
  InputRecord,
  Keyword,
  KeywordDocument,
  KeywordResult,
} from '@keytruss/core';
export { isDeletion, KeywordError } from '@keytruss/core';
export { type GraphOfWords, graphOfWords, type WordAttributes } from '@keytruss/core/graphology';
export { parseRecord, type RecordOptions, type Rejection } from '@keytruss/formats';
export { createExtractor, type ExtractorOptions } from './create-extractor.ts';
export {
  extractFiles,
  extractStream,
  type FileOptions,
  readFiles,
  type StreamOptions,
} from './embedded/extract-stream.ts';
