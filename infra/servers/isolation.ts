import { randomUUID } from 'node:crypto';
import { postgres, query } from './postgres.ts';
import type { Server } from './server-kind.ts';

/** The environment of a pipeline that shares these servers with others: its own database, topics, group and queues. */
export async function isolatedEnvironment(servers: Server[]): Promise<Record<string, string>> {
  const name = `test_${randomUUID().slice(0, 8)}`;
  const addresses = Object.fromEntries(servers.map(({ variable, address }) => [variable, address]));
  await query(addresses[postgres.variable], `create database ${name}`);
  return {
    ...addresses,
    [postgres.variable]: new URL(name, addresses[postgres.variable]).href,
    KEYTRUSS_DOCUMENTS_TOPIC: `${name}.documents`,
    KEYTRUSS_KEYWORDS_TOPIC: `${name}.keywords`,
    KEYTRUSS_DEAD_LETTERS_TOPIC: `${name}.dead-letters`,
    KEYTRUSS_GROUP: name,
    KEYTRUSS_QUEUE_PREFIX: name,
  };
}
