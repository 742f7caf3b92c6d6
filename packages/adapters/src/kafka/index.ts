export type { ConsumeOptions } from './consume.ts';
export * from './kafka-link.ts';
