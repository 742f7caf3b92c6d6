import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { kafka } from '../servers/kafka.ts';
import { meilisearch } from '../servers/meilisearch.ts';
import type { Server, ServerKind } from '../servers/server-kind.ts';
import { killServer, PIPELINE_SERVERS, restartServer } from '../servers/servers.ts';
import { until } from '../testing/processes.ts';
import type { TestPipeline } from '../testing/test-pipeline.ts';
import { PLANTED } from './check.ts';
import type { Dice } from './dice.ts';
import { type Fleet, SERVICES } from './fleet.ts';

export interface Scene {
  pipeline: TestPipeline;
  servers: Server[];
  fleet: Fleet;
  dice: Dice;
  /** The file of the model to promote. */
  candidate: string;
}

export interface Fault {
  name: string;
  /** Resolves when the fault is over. */
  strike(scene: Scene): unknown;
  /** Traffic and further faults wait for it. They overlap any other. */
  blocks?: boolean;
}

const LATE_RECORDS = 200;

/** Kills a server, starts a service while it is down, and starts the server again. Redis comes back empty. */
function outage(kind: ServerKind): Fault {
  return {
    name: `restart ${kind.name}`,
    // With Kafka away nothing can be sent, and the order of what is sent must be known.
    blocks: kind === kafka,
    async strike({ servers, fleet, dice }) {
      const server = servers.find(({ name }) => name === kind.name) as Server;
      const service = dice.pick(kind === meilisearch ? ['indexer'] : ['ingest', 'scorer']);
      await killServer(server);
      fleet.kill(service);
      await sleep(kind === kafka ? 0 : 3000);
      await restartServer(kind, server);
    },
  };
}

function flushRedis({ pipeline }: Scene): Promise<unknown> {
  // The command waits for a server that is being restarted.
  const redis = new Redis(pipeline.env.KEYTRUSS_REDIS_URL, { maxRetriesPerRequest: null }).on('error', () => {});
  return redis.flushall().finally(() => redis.disconnect());
}

/** A command that another fault cuts off is run again, as an operator would. */
async function promoteAndRescore({ pipeline, candidate }: Scene): Promise<void> {
  for (const args of [['models', 'import', candidate, '--promote'], ['rescore']]) {
    await until(args[0], async () => (await pipeline.keytruss(args)).status === 0, 180);
  }
}

/** Writes early records to the keywords topic again, as a scorer does that froze just before sending. Few freezes do. */
export async function plantLateResults(pipeline: TestPipeline): Promise<void> {
  const topic = pipeline.config.keywordsTopic;
  const early = (await pipeline.read(topic)).filter(({ headers }) => headers.revision === '1').slice(0, LATE_RECORDS);
  const write = (await pipeline.connections.kafka()).writer(topic);
  await write(early.map(({ key, value, headers }) => ({ key, value, headers: { ...headers, [PLANTED]: 'yes' } })));
}

/** Every run meets each of these once. */
export const FAULTS: Fault[] = [
  ...SERVICES.flatMap((service): Fault[] => [
    { name: `kill ${service}`, strike: ({ fleet }) => fleet.kill(service) },
    {
      name: `freeze ${service}`,
      strike: ({ fleet, pipeline }) => fleet.freeze(service, 2.5 * pipeline.config.leaseSeconds * 1000),
    },
  ]),
  { name: 'kill children', strike: ({ fleet }) => fleet.killChildren() },
  {
    name: 'join and leave',
    async strike({ fleet, dice }) {
      const service = dice.pick(SERVICES.filter((name) => name !== 'graphlet-miner'));
      fleet.join(service);
      await sleep(3000);
      await fleet.leave(service);
    },
  },
  ...[...PIPELINE_SERVERS, meilisearch].map(outage),
  { name: 'flush redis', strike: flushRedis },
  { name: 'promote and rescore', strike: promoteAndRescore },
  { name: 'plant late results', blocks: true, strike: ({ pipeline }) => plantLateResults(pipeline) },
];
