export * from './batch-queues.ts';
export * from './miner-queues.ts';
export * from './redis-link.ts';
