import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { inject } from 'vitest';
import type {} from '../servers/global-setup.ts';
import type { Server, ServerKind } from '../servers/server-kind.ts';
import { startServer } from '../servers/servers.ts';

/** A server that few tests need, and that is slow to start: the first to ask starts it, and it lasts the run. */
export async function useSharedServer(kind: ServerKind): Promise<Server> {
  const path = join(inject('sharedServersFolder'), kind.name);
  if (!existsSync(path)) await writeFile(path, JSON.stringify(await startServer(kind)));
  return JSON.parse(await readFile(path, 'utf8'));
}
