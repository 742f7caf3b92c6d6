import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { PIPELINE_SERVERS, removeServers, SEARCH_SERVERS, startServers } from './servers.ts';

const STATE = new URL('../../.cache/servers.json', import.meta.url);

const { values, positionals } = parseArgs({ options: { search: { type: 'boolean' } }, allowPositionals: true });

// Starting stops this checkout's earlier servers too: the new ones must be empty, and none may be left behind.
if (existsSync(STATE)) {
  await removeServers(JSON.parse(await readFile(STATE, 'utf8')));
  await rm(STATE);
}

if (positionals[0] === 'start') {
  try {
    const servers = await startServers([...PIPELINE_SERVERS, ...(values.search ? SEARCH_SERVERS : [])]);
    await mkdir(new URL('.', STATE), { recursive: true });
    await writeFile(STATE, JSON.stringify(servers));
    for (const { variable, address } of servers) console.log(`${variable}=${address}`);
  } catch (error) {
    console.error((error as Error).message);
    process.exitCode = 1;
  }
}
