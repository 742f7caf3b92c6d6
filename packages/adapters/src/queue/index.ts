export * from './batch-queues.ts';
export * from './redis-link.ts';
