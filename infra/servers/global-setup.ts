/// <reference types="vitest" />
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import type { Server } from './server-kind.ts';
import { PIPELINE_SERVERS, removeServers, startServers } from './servers.ts';

declare module 'vitest' {
  interface ProvidedContext {
    servers: Server[];
    /** Holds a file for each server that `useSharedServer` has started. */
    sharedServersFolder: string;
  }
}

/** One Kafka, Postgres and Redis for every `*.servers.test.ts` file of a run. */
export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const servers = await startServers(PIPELINE_SERVERS);
  const folder = await mkdtemp(join(tmpdir(), 'keytruss-shared-'));
  project.provide('servers', servers);
  project.provide('sharedServersFolder', folder);
  return async () => {
    for (const name of await readdir(folder)) servers.push(JSON.parse(await readFile(join(folder, name), 'utf8')));
    await removeServers(servers);
    await rm(folder, { recursive: true });
  };
}
