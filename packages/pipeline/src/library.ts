export { KeywordError } from '@keytruss/core';
export { createExtractor, type ExtractorOptions } from './create-extractor.ts';
