// npx tsx bench/http.ts DATA [SECONDS]: wrk on single abstracts against the library on one thread, then an overload.
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { requireTool } from '../infra/servers/programs.ts';
import { startApi } from '../infra/testing/api-server.ts';
import { until } from '../infra/testing/processes.ts';
import { readSet, setPath } from './data.ts';
import { librarySeconds } from './measure-process.ts';
import { writeVariedAbstracts } from './varied-abstracts.ts';

const seconds = process.argv[3] ?? '15';
const wrk = requireTool('wrk', 'wrk');
/** More than one load of the usual length gets through. */
const ABSTRACTS = 100_000;
const folder = mkdtempSync(join(tmpdir(), 'keytruss-bench-'));
const source = join(folder, 'abstracts.jsonl');
await writeVariedAbstracts(source, ABSTRACTS);

/** Posts each line of a file in turn. */
const SCRIPT = `
  local requests, at = {}, 0
  function init(args)
    for line in io.lines(args[1]) do
      requests[#requests + 1] = wrk.format("POST", nil, { ["Content-Type"] = "application/json" }, line)
    end
  end
  function request()
    at = at % #requests + 1
    return requests[at]
  end
`;

const server = await startApi();

async function metric(name: string): Promise<number> {
  const lines = (await (await fetch(`${server.url}/metrics`)).text()).split('\n');
  return Number(lines.find((line) => line.startsWith(`${name} `))?.slice(name.length) ?? 0);
}

async function load(name: string, bodies: string, connections: number, duration: string): Promise<number> {
  const answered = (status: number): string => `keytruss_records_total{stage="api",outcome="${status}"}`;
  const read = (): Promise<number[]> =>
    Promise.all([answered(200), answered(429), 'process_cpu_seconds_total'].map(metric));
  const drained = async (): Promise<boolean> => (await metric('keytruss_api_queue_depth')) === 0;
  await until('the last load to drain', drained);
  await sleep(1000);
  const before = await read();
  let peakBytes = 0;
  const sample = async (): Promise<number> =>
    (peakBytes = Math.max(await metric('process_resident_memory_bytes'), peakBytes));
  const sampler = setInterval(() => void sample(), 500);
  const args = ['-t1', `-c${connections}`, `-d${duration}s`, '--timeout', '30s', '-s', join(folder, 'post.lua')];
  await promisify(execFile)(wrk, [...args, `${server.url}/v1/extract`, '--', bodies]);
  clearInterval(sampler);
  const [served, refused, cpu] = (await read()).map((value, index) => value - before[index]);
  const cost = `${((1e6 * cpu) / served).toFixed(0)} CPU-µs each, ${(peakBytes / 2 ** 20).toFixed(0)} MB`;
  console.log(`${name}: ${(served / Number(duration)).toFixed(0)} served/s, ${cost}, ${refused} refused with 429`);
  return served / Number(duration);
}

try {
  writeFileSync(join(folder, 'post.lua'), SCRIPT);
  writeFileSync(join(folder, 'batch.json'), JSON.stringify(readSet('medline.train').slice(0, 1000)));
  const library = ABSTRACTS / librarySeconds(source);
  console.log(`library: ${library.toFixed(0)} abstracts/s`);
  await load('warming up', setPath('medline.dev'), 64, '3');
  const rate = await load('64 connections', source, 64, seconds);
  console.log(`HTTP against the library: ${((100 * rate) / library).toFixed(0)}%`);
  await load('overload, 2,000 connections', source, 2000, seconds);
  await load('overload, 200 connections with batches of 1,000', join(folder, 'batch.json'), 200, seconds);
} finally {
  await server.stop();
  rmSync(folder, { recursive: true });
}
