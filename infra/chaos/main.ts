// npm run chaos -- [--seed FIRST] [--seeds COUNT] [--messages EACH]
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { meilisearch } from '../servers/meilisearch.ts';
import { PIPELINE_SERVERS, removeOnInterrupt, removeServers, startServers } from '../servers/servers.ts';
import { runWithFaults, trainCandidate } from './fault-run.ts';

const EXAMPLES_SHOWN = 5;

const { values } = parseArgs({
  options: {
    seed: { type: 'string', default: '1' },
    seeds: { type: 'string', default: '1' },
    messages: { type: 'string', default: '20000' },
  },
});
const [first, seeds, messages] = (['seed', 'seeds', 'messages'] as const).map((name) => {
  if (!/^[1-9]\d*$/.test(values[name])) throw new Error(`--${name} must be a positive integer`);
  return Number(values[name]);
});

const folder = await mkdtemp(join(tmpdir(), 'keytruss-chaos-'));
const servers = await startServers([...PIPELINE_SERVERS, meilisearch]);
removeOnInterrupt(servers);
try {
  const candidate = await trainCandidate(folder);
  for (let seed = first; seed < first + seeds; seed++) {
    const startedAt = Date.now();
    const { breaches, counts } = await runWithFaults({ servers, candidate, seed, messages });
    const totals = Object.fromEntries(Object.entries(breaches).map(([kind, names]) => [kind, names.length]));
    console.log(JSON.stringify({ seed, ...totals, ...counts, seconds: Math.round((Date.now() - startedAt) / 1000) }));
    for (const [kind, names] of Object.entries(breaches)) {
      for (const name of names.slice(0, EXAMPLES_SHOWN)) console.error(`${kind}: ${name}`);
      if (names.length > 0) process.exitCode = 1;
    }
  }
} finally {
  await removeServers(servers);
  await rm(folder, { recursive: true });
}
