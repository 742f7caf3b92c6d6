export * from './package-file.ts';
