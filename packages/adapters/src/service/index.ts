export { type PipelineConfig, readConfig } from '../config.ts';
export * from './advance-rescoring.ts';
export * from './connections.ts';
export * from './dead-letter-sink.ts';
export * from './deadline.ts';
export * from './groups.ts';
export type { Metrics } from './metrics.ts';
export * from './run-services.ts';
export * from './status.ts';
