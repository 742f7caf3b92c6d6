// npx tsx bench/soak.ts [MINUTES] [RATE]: is memory flat under steady traffic? Linux only: it reads /proc.
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { createDice } from '../infra/chaos/dice.ts';
import { SERVICES } from '../infra/chaos/fleet.ts';
import {
  PIPELINE_SERVERS,
  removeOnInterrupt,
  removeServers,
  SEARCH_SERVERS,
  startServers,
} from '../infra/servers/servers.ts';
import { abstract } from '../infra/testing/fixtures.ts';
import { createTestPipeline } from '../infra/testing/test-pipeline.ts';
import { megabytes } from './process-costs.ts';

const NEW_WORDS = 40;
const LETTERS = 'bcdfglmnprstaeiou'.split('');
/** The run is cut into this many periods. The first is for warming up. */
const PERIODS = 5;
const TOLERATED_GROWTH = 1.1;

const [minutes = 15, rate = 200] = process.argv.slice(2).map(Number);
const dice = createDice(1);
const newWord = (): string => Array.from({ length: 10 }, () => dice.pick(LETTERS)).join('');

/** By turns an update in a small vocabulary, and a new id with words that have never been seen. */
function messageAt(serial: number): { key: string; value: string } {
  const isNew = serial % 2 === 1;
  const document = abstract(isNew ? `new${serial}` : `d${dice.below(10_000)}`, dice.below(35));
  const more = Array.from({ length: isNew ? NEW_WORDS / 2 : 0 }, () => ` The ${newWord()} ${newWord()} was found.`);
  const key = String(document.id);
  return { key, value: JSON.stringify({ ...document, text: document.text + more.join(''), meta: { serial } }) };
}

function periodMedians(samples: number[]): number[] {
  const size = Math.floor(samples.length / PERIODS);
  return Array.from({ length: PERIODS }, (_, period) => {
    const sorted = samples.slice(period * size, (period + 1) * size).sort((a, b) => a - b);
    return sorted[size >> 1];
  });
}

process.env.KEYTRUSS_SERVERS = 'native';
const servers = await startServers([...PIPELINE_SERVERS, ...SEARCH_SERVERS]);
removeOnInterrupt(servers);
const pipeline = await createTestPipeline(servers, { KEYTRUSS_THREADS: '1', KEYTRUSS_RETRAIN_CRON: 'off' });
const redis = new Redis(pipeline.env.KEYTRUSS_REDIS_URL);
try {
  const pids = new Map(SERVICES.map((service) => [service, Number(pipeline.start(service).child.pid)]));
  const write = (await pipeline.connections.kafka()).writer(pipeline.config.documentsTopic);
  const samples = new Map<string, number[]>();
  const note = (name: string, size: number): unknown => samples.set(name, [...(samples.get(name) ?? []), size]);
  const start = performance.now();
  for (let second = 0; second < minutes * 60; second++) {
    await write(Array.from({ length: rate }, (_, index) => messageAt(second * rate + index)));
    await sleep(Math.max(0, start + (second + 1) * 1000 - performance.now()));
    for (const [service, pid] of pids) {
      for (const [at, size] of megabytes(pid, 'VmRSS').entries()) note(at ? `${service}'s child` : service, size);
    }
    note('Redis', Number(/used_memory_rss:(\d+)/.exec(await redis.info('memory'))?.[1]) / 2 ** 20);
  }
  await pipeline.idle();
  const { deadLetters } = await pipeline.status();
  const sent = minutes * 60 * rate;
  console.log(`${sent} documents with ${(sent / 2) * NEW_WORDS} new words; ${deadLetters} dead letters`);
  console.log(`median resident MB in each ${minutes / PERIODS} minutes`);
  for (const [name, sizes] of samples) {
    const medians = periodMedians(sizes);
    const isFlat = medians[PERIODS - 1] <= TOLERATED_GROWTH * medians[1];
    console.log(`  ${name}: ${medians.map((size) => size.toFixed(0)).join(' ')} ${isFlat ? 'flat' : 'GROWING'}`);
    if (!isFlat) process.exitCode = 1;
  }
} finally {
  redis.disconnect();
  await pipeline.close();
  await removeServers(servers);
}
