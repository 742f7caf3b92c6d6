export * from './keyword-error.ts';
export * from './options.ts';
export * from './records.ts';
