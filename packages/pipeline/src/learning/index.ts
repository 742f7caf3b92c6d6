export * from './save-model.ts';
export * from './spool.ts';
