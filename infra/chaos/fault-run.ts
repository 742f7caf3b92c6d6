import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { inventedCorpus } from '@keytruss/core/testing';
import { BUNDLED_MODEL, loadModel, packageFile } from '@keytruss/pipeline';
import { type SearchProbe, searchProbe } from '../servers/search-probe.ts';
import type { Server } from '../servers/server-kind.ts';
import { runKeytruss, until } from '../testing/processes.ts';
import { createTestPipeline, type TestPipeline, type TopicRecord } from '../testing/test-pipeline.ts';
import { type Breaches, checkIndex, checkPromise, countRepeats } from './check.ts';
import { createDice } from './dice.ts';
import { FAULTS, type Scene } from './faults.ts';
import { createFleet, SERVICES } from './fleet.ts';
import { addPoison, createTraffic, type Traffic } from './traffic.ts';

export interface FaultRun {
  /** Kafka, Postgres, Redis and Meilisearch. They are killed and restarted. */
  servers: Server[];
  candidate: string;
  seed: number;
  messages: number;
}

export interface Verdict {
  breaches: Breaches & { wrongInIndex: string[]; failedProcesses: string[] };
  counts: ReturnType<typeof countRepeats> & { messages: number; faults: number };
}

const SETTINGS = {
  KEYTRUSS_THREADS: '1',
  KEYTRUSS_PARTITIONS: '4',
  KEYTRUSS_LEASE_SECONDS: '3',
  KEYTRUSS_DOCUMENT_TIMEOUT_SECONDS: '1',
  KEYTRUSS_RETRAIN_CRON: 'off',
  NODE_OPTIONS: `--require "${packageFile('infra/testing/poison.cjs')}"`,
};
const CATCH_UP_SECONDS = 1.5;
const SENDS_PER_BURST = 4;
const SEND_GAP_MS = 60;
const IDLE_SECONDS = 180;
/** A killed indexer's last write is checked after 5, 10, 20 and 40 s. */
const INDEX_REPAIR_MS = 60_000;

/** Trains a model whose keywords differ from the bundled one's, and gives its file. */
export async function trainCandidate(folder: string): Promise<string> {
  const [labelled, candidate] = [join(folder, 'labelled.jsonl'), join(folder, 'candidate.model')];
  await writeFile(
    labelled,
    inventedCorpus(200).map((document) => `${JSON.stringify(document)}\n`),
  );
  const { status, stderr } = await runKeytruss(['train', labelled, '--out', candidate], {});
  if (status !== 0) throw new Error(stderr);
  return candidate;
}

export async function modelFiles(...others: string[]): Promise<Map<string, string>> {
  const files = [BUNDLED_MODEL, ...others];
  return new Map(await Promise.all(files.map(async (file) => [(await loadModel(file)).id, file] as const)));
}

/** Sends the traffic in bursts, one for each fault. The fault strikes in mid-burst, while the services are at work. */
async function sendUnderFaults(scene: Scene, { lines }: Traffic): Promise<void> {
  const { pipeline, dice } = scene;
  const plan = dice.shuffled(FAULTS).map((fault) => ({ fault, afterSend: 1 + dice.below(SENDS_PER_BURST - 1) }));
  const boundary = (send: number): number => Math.floor((send * lines.length) / (plan.length * SENDS_PER_BURST));
  const keepsUp = async (): Promise<boolean> => {
    const { lag, backlog } = await pipeline.status();
    return (lag.ingest ?? 0) + backlog.documents <= boundary(SENDS_PER_BURST / 2);
  };
  const struck: Promise<unknown>[] = [];
  let sent = 0;
  try {
    for (const { fault, afterSend } of plan) {
      for (let send = 0; send < SENDS_PER_BURST; send++) {
        await pipeline.produce(lines.slice(boundary(sent), boundary(++sent)), ['-X', 'enable.idempotence=true']);
        await sleep(SEND_GAP_MS);
        if (send !== afterSend) continue;
        const over = Promise.resolve(fault.strike(scene)).catch((cause) => {
          throw new Error(`could not ${fault.name}`, { cause });
        });
        struck.push(over);
        // A failure is reported below.
        const settled = Promise.allSettled([over]);
        if (fault.blocks) await settled;
      }
      // Otherwise ingest would merge most updates. A fault may well keep the pipeline from catching up.
      await until('the pipeline', keepsUp, CATCH_UP_SECONDS).catch(() => {});
    }
  } finally {
    await Promise.allSettled(struck);
  }
  await Promise.all(struck);
}

/** The keywords topic at a moment of idleness. A process that has just woken can end such a moment. */
export async function readWhenIdle(pipeline: TestPipeline): Promise<TopicRecord[]> {
  const topic = pipeline.config.keywordsTopic;
  for (;;) {
    await pipeline.idle(IDLE_SECONDS);
    const records = await pipeline.read(topic);
    await pipeline.idle(IDLE_SECONDS);
    if ((await (await pipeline.connections.kafka()).written(topic)) === records.length) return records;
  }
}

async function awaitIndex(
  pipeline: TestPipeline,
  probe: SearchProbe,
  traffic: Traffic,
  first: TopicRecord[],
): Promise<string[]> {
  let wrong = await checkIndex(probe, traffic, first);
  for (const deadline = Date.now() + INDEX_REPAIR_MS; wrong.length > 0 && Date.now() < deadline; await sleep(1000)) {
    wrong = await checkIndex(probe, traffic, await readWhenIdle(pipeline));
  }
  return wrong;
}

/** The seed fixes the messages, and the order and moments of the faults. What these hit depends on timing. */
export async function runWithFaults({ servers, candidate, seed, messages }: FaultRun): Promise<Verdict> {
  const dice = createDice(seed);
  const traffic = createTraffic(dice, messages);
  addPoison(traffic, dice);
  const probe = searchProbe(servers.find(({ name }) => name === 'meilisearch') as Server);
  const pipeline = await createTestPipeline(servers, { ...SETTINGS, KEYTRUSS_SEARCH_URL: probe.url });
  try {
    const fleet = createFleet(pipeline, dice);
    for (const service of [...SERVICES, ...SERVICES]) fleet.join(service);
    await fleet.ready();
    await sendUnderFaults({ pipeline, servers, fleet, dice, candidate }, traffic);

    const records = await readWhenIdle(pipeline);
    const wrongInIndex = await awaitIndex(pipeline, probe, traffic, records);
    const models = await modelFiles(candidate);
    const [breaches, failedProcesses] = await Promise.all([
      checkPromise(pipeline, traffic, records, models),
      fleet.stop(),
    ]);
    return {
      breaches: { ...breaches, wrongInIndex, failedProcesses },
      counts: { messages: traffic.lines.length, faults: FAULTS.length, ...countRepeats(records) },
    };
  } finally {
    await pipeline.close();
  }
}
