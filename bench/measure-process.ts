import { spawnSync } from 'node:child_process';

export interface Cost {
  seconds: number;
  cpuSeconds: number;
  peakMegabytes: number;
}

/** Loaded before a Node program, to report its use of resources, all threads together, on descriptor 3. */
const REPORTER = `data:text/javascript,${encodeURIComponent(`
  import { readFileSync, writeSync } from 'node:fs';
  import { isMainThread } from 'node:worker_threads';
  // From /proc, since the peak that getrusage gives starts from that of the parent process.
  const peakBytes = () => 1024 * /VmHWM:\\s*(\\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1];
  if (isMainThread) process.on('exit', () => writeSync(3, JSON.stringify({ ...process.cpuUsage(), peakBytes: peakBytes() })));
`)}`;

/** Runs a program to its end, and gives the time that passed and what it wrote to descriptors 1 and 3. */
export function timeProcess(program: string, args: string[]): { seconds: number; stdout: string; report: string } {
  const start = performance.now();
  const run = spawnSync(program, args, { stdio: ['ignore', 'pipe', 'pipe', 'pipe'], encoding: 'utf8' });
  if (run.status !== 0) throw new Error(`${program} failed: ${run.error?.message ?? run.stderr}`);
  return { seconds: (performance.now() - start) / 1000, stdout: run.stdout, report: run.output[3] ?? '' };
}

/** The cost of a whole `keytruss` process, as built in dist/. */
export function measureCommand(args: string[]): Cost {
  const { seconds, report } = timeProcess(process.execPath, ['--import', REPORTER, 'dist/cli.js', ...args]);
  const { user, system, peakBytes } = JSON.parse(report);
  return { seconds, cpuSeconds: (user + system) / 1e6, peakMegabytes: peakBytes / 2 ** 20 };
}

export function measureExtract(args: string[]): Cost {
  return measureCommand(['extract', ...args]);
}

export function describeCost(name: string, records: number, { seconds, cpuSeconds, peakMegabytes }: Cost): string {
  const cpu = `${((cpuSeconds / records) * 1e6).toFixed(0)} CPU-µs a record`;
  return `${name}: ${(records / seconds).toFixed(0)} records/s, ${cpu}, ${peakMegabytes.toFixed(0)} MB`;
}

/** The time that the built library, in a process of its own, spends extracting from a file's documents. Reading is not timed. */
export function librarySeconds(source: string): number {
  const program = `
    import { createReadStream } from 'node:fs';
    import { createInterface } from 'node:readline';
    import { createExtractor } from './dist/index.js';
    const extractor = await createExtractor();
    const documents = [];
    let milliseconds = 0;
    function extractAll() {
      const start = performance.now();
      for (const document of documents.splice(0)) extractor.extract(document);
      milliseconds += performance.now() - start;
    }
    for await (const line of createInterface({ input: createReadStream(${JSON.stringify(source)}) }))
      if (documents.push(JSON.parse(line)) === 1000) extractAll();
    extractAll();
    console.log(milliseconds / 1000);
  `;
  return Number(timeProcess(process.execPath, ['--input-type=module', '-e', program]).stdout);
}
