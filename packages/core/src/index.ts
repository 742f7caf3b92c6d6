export * from './evaluation/protocols.ts';
export * from './extractor.ts';
export * from './keyword-error.ts';
export * from './options.ts';
export * from './records.ts';
