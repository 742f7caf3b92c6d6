import { Redis } from 'ioredis';
import { findProgram } from './programs.ts';
import type { ServerKind } from './server-kind.ts';

// Nothing is saved, so a restarted server is empty.
const SETTINGS = ['--save', '', '--maxmemory-policy', 'noeviction'];

export const redis: ServerKind = {
  name: 'redis',
  variable: 'KEYTRUSS_REDIS_URL',
  address: (port) => `redis://127.0.0.1:${port}`,
  native: async (port) => ({
    program: await findProgram('redis-server', 'redis-server'),
    args: ['--bind', '127.0.0.1', '--port', String(port), ...SETTINGS],
  }),
  container: () => ({ image: 'redis:8', port: 6379, command: ['redis-server', ...SETTINGS] }),
  async ping(address) {
    const client = new Redis(address, { lazyConnect: true, retryStrategy: () => null });
    // The rejection of connect() reports the same failure.
    client.on('error', () => {});
    await client.connect();
    await client.quit();
  },
};
