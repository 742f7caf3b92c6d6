export * from './chunks.ts';
export { isObject } from './field-path.ts';
export { fileChecksum } from './file-bytes.ts';
export * from './list-files.ts';
export * from './map-ahead.ts';
export * from './nlm-series.ts';
export { contentSchema, identitySchema, parseJson, parseRecord, toRecord } from './parse-record.ts';
export * from './read-options.ts';
export * from './read-records.ts';
