// npx tsx bench/pipeline.ts DATA [ABSTRACTS]: Kafka to Kafka against the extract command. Linux only: it reads /proc.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readPublication } from '@keytruss/pipeline/stream';
import { nativePid } from '../infra/servers/native.ts';
import { PIPELINE_SERVERS, removeOnInterrupt, removeServers, startServers } from '../infra/servers/servers.ts';
import { until } from '../infra/testing/processes.ts';
import { createTestPipeline, type TestPipeline } from '../infra/testing/test-pipeline.ts';
import { readSet } from './data.ts';
import { describeCost, measureExtract } from './measure-process.ts';
import { bytesPerDocument } from './pipeline-bytes.ts';
import { cpuSeconds, peakMegabytes } from './process-costs.ts';
import { writeVariedAbstracts } from './varied-abstracts.ts';

const SERVICES = ['ingest', 'graph-worker', 'scorer'];
const STEADY_RATE = 200;
const STEADY_SECONDS = 30;

const size = process.argv[3] ?? '200000';
const count = Number(size);

/** Milliseconds from sending each document to reading its result, at a steady rate, shortest first. */
async function measureLatencies({ connections, config }: TestPipeline): Promise<number[]> {
  const kafka = await connections.kafka();
  const write = kafka.writer(config.documentsTopic);
  const latencies: number[] = [];
  let read = 0;
  const stop = new AbortController();
  const reading = kafka.consume({
    topic: config.keywordsTopic,
    group: 'bench',
    lingerMs: 20,
    signal: stop.signal,
    async handle(messages) {
      read += messages.length;
      const dueTimes = messages.flatMap((message) => readPublication(message).result?.meta?.dueAt ?? []);
      for (const dueAt of dueTimes) latencies.push(performance.now() - Number(dueAt));
    },
  });
  await until('the earlier results to be read', () => read >= count, 300);
  const abstracts = readSet('medline.train');
  const start = performance.now();
  const total = STEADY_RATE * STEADY_SECONDS;
  // Timed from when each was due, so that a slow send cannot hide a delay.
  const dueAt = (index: number): number => start + (index * 1000) / STEADY_RATE;
  for (let sent = 0; sent < total; await sleep(10)) {
    const due = [];
    for (; sent < total && dueAt(sent) <= performance.now(); sent++) {
      const document = { ...abstracts[sent], id: `steady-${sent}`, meta: { dueAt: dueAt(sent) } };
      due.push({ key: document.id, value: JSON.stringify(document) });
    }
    await write(due);
  }
  await until('the last results', () => latencies.length >= total);
  stop.abort();
  await reading;
  return latencies.sort((a, b) => a - b);
}

process.env.KEYTRUSS_SERVERS = 'native';
const folder = mkdtempSync(join(tmpdir(), 'keytruss-bench-'));
const input = join(folder, 'input.jsonl');
await writeVariedAbstracts(input, count);
const extract = measureExtract([input, '--out', join(folder, 'out.jsonl'), '--threads', '2']);
console.log(describeCost('extract, two threads', count, extract));

const servers = await startServers(PIPELINE_SERVERS);
removeOnInterrupt(servers);
const pipeline = await createTestPipeline(servers);
try {
  const published = await pipeline.keytruss(['publish', input]);
  console.log(`publish: ${published.stderr.trim()}`);
  const pids = new Map<string, number>();
  for (const { name, host } of servers) if ('directory' in host) pids.set(name, await nativePid(host));
  const cpuBefore = new Map([...pids].map(([name, pid]) => [name, cpuSeconds(pid)]));
  const readBytes = await bytesPerDocument(pipeline, servers, count);

  const start = performance.now();
  for (const service of SERVICES) pids.set(service, Number(pipeline.start(service).child.pid));
  while (!(await pipeline.status()).idle) await sleep(500);
  const seconds = (performance.now() - start) / 1000;

  console.log(`pipeline, from starting the services until idle: ${(count / seconds).toFixed(0)} records/s`);
  console.log(`pipeline against extract: ${((100 * extract.seconds) / seconds).toFixed(0)}%`);
  let totalMicros = 0;
  for (const [name, pid] of pids) {
    const micros = ((cpuSeconds(pid) - (cpuBefore.get(name) ?? 0)) * 1e6) / count;
    totalMicros += micros;
    console.log(`  ${name}: ${micros.toFixed(0)} CPU-µs a document, peak ${peakMegabytes(pid)} MB`);
  }
  console.log(`  all: ${totalMicros.toFixed(0)} CPU-µs a document`);
  for (const [name, bytes] of await readBytes()) console.log(`  ${name}: ${bytes.toFixed(0)} bytes a document`);

  const latencies = await measureLatencies(pipeline);
  const [median, p99] = [0.5, 0.99].map((share) => latencies[Math.floor(share * latencies.length)].toFixed(0));
  console.log(`at ${STEADY_RATE} documents/s: median latency ${median} ms, p99 ${p99} ms`);
} finally {
  await pipeline.close();
  await removeServers(servers);
  rmSync(folder, { recursive: true });
}
