export { createExtractor } from '../create-extractor.ts';
export * from './checkpoint.ts';
export * from './destination.ts';
export * from './run-extraction.ts';
export * from './shapes.ts';
export * from './task-pool.ts';
export * from './text-file.ts';
