import { once } from 'node:events';
import { expect, it } from 'vitest';
import { readConfig } from '../config.ts';
import { runServices } from './run-services.ts';

it.each([
  [async () => {}, 'the scorer ended unasked'],
  [() => Promise.reject(new Error('broken')), 'broken'],
])('stops the other services, and says why, when one ends by itself (%#)', async (scorer, message) => {
  const services = { ingest: ({ signal }) => once(signal, 'abort'), scorer };
  const config = { ...readConfig({ KEYTRUSS_METRICS_PORT: '0' }), logLevel: 'silent' };
  await expect(runServices(services, config, new AbortController().signal)).rejects.toThrow(message);
});
