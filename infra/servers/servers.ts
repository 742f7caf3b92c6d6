import { rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { controlContainer, dockerAnswers, startContainer } from './container.ts';
import { kafka } from './kafka.ts';
import { createNative, killNative, launchNative } from './native.ts';
import { opensearch } from './opensearch.ts';
import { freePort, isListening } from './ports.ts';
import { postgres } from './postgres.ts';
import { redis } from './redis.ts';
import type { Server, ServerKind } from './server-kind.ts';

export const PIPELINE_SERVERS: ServerKind[] = [kafka, postgres, redis];
/** What `servers:start -- --search` adds. */
export const SEARCH_SERVERS: ServerKind[] = [opensearch];

const START_TIMEOUT_MS = 120_000;

async function waitUntilReady(kind: ServerKind, address: string, exited?: AbortSignal): Promise<void> {
  const deadline = Date.now() + START_TIMEOUT_MS;
  for (;;) {
    exited?.throwIfAborted();
    try {
      await kind.ping(address);
      return;
    } catch (cause) {
      if (Date.now() > deadline) throw new Error(`${kind.name} did not answer in time`, { cause });
      await sleep(200);
    }
  }
}

/** Starts an empty server on a free loopback port: in Docker if an engine answers, unless KEYTRUSS_SERVERS=native. */
export async function startServer(kind: ServerKind): Promise<Server> {
  const port = await freePort();
  const recipe = process.env.KEYTRUSS_SERVERS === 'native' ? undefined : kind.container?.(port);
  const host = recipe && (await dockerAnswers()) ? await startContainer(recipe, port) : await createNative(kind, port);
  const server = { name: kind.name, variable: kind.variable, address: kind.address(port), port, host };
  try {
    await waitUntilReady(kind, server.address, 'directory' in host ? await launchNative(host) : undefined);
  } catch (error) {
    await removeServers([server]);
    throw error;
  }
  return server;
}

/** Starts all of them, or none. */
export async function startServers(kinds: ServerKind[]): Promise<Server[]> {
  const outcomes = await Promise.allSettled(kinds.map(startServer));
  const servers = outcomes.filter((outcome) => outcome.status === 'fulfilled').map(({ value }) => value);
  const failure = outcomes.find((outcome) => outcome.status === 'rejected');
  if (failure === undefined) return servers;
  await removeServers(servers);
  throw failure.reason;
}

/** Ends a server as a crash would. Its files stay. */
export async function killServer({ host, port }: Server): Promise<void> {
  // If it is gone already, its process id may be someone else's by now.
  if (!(await isListening(port))) return;
  await ('directory' in host ? killNative(host) : controlContainer(host, 'kill'));
  while (await isListening(port)) await sleep(50);
}

/** Kills the server if it runs, starts it on the same port and files, and returns once it answers. */
export async function restartServer(kind: ServerKind, server: Server): Promise<void> {
  await killServer(server);
  const { host, address } = server;
  if ('directory' in host) return waitUntilReady(kind, address, await launchNative(host));
  await controlContainer(host, 'start');
  await waitUntilReady(kind, address);
}

/** Ends the servers and deletes their data. */
export async function removeServers(servers: Server[]): Promise<void> {
  await Promise.all(
    servers.map(async (server) => {
      if ('containerId' in server.host) return controlContainer(server.host, 'remove');
      await killServer(server);
      await rm(server.host.directory, { recursive: true, force: true, maxRetries: 5 });
    }),
  );
}

/** For a script: its servers are detached, so Ctrl-C would leave them running. */
export function removeOnInterrupt(servers: Server[]): void {
  process.on('SIGINT', () => void removeServers(servers).finally(() => process.exit(130)));
}
