export * from './batch-store.ts';
export * from './database.ts';
export * from './dead-letter-store.ts';
export * from './document-store.ts';
export * from './index-write-log.ts';
export * from './model-source.ts';
export * as tables from './schema.ts';
export * from './sighting-store.ts';
export * from './versions.ts';
