/// <reference types="vitest" />
import type { TestProject } from 'vitest/node';
import type { Server } from './server-kind.ts';
import { PIPELINE_SERVERS, removeServers, startServers } from './servers.ts';

declare module 'vitest' {
  interface ProvidedContext {
    servers: Server[];
  }
}

/** One Kafka, Postgres and Redis for every `*.servers.test.ts` file of a run. */
export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const servers = await startServers(PIPELINE_SERVERS);
  project.provide('servers', servers);
  return () => removeServers(servers);
}
