export * from './back-off.ts';
export * from './create-extractor.ts';
export * from './package-file.ts';
export * from './search-sink.ts';
export * from './sweep.ts';
