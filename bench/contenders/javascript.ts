// javascript.ts NAME ROUNDS REPORT: runs one contender on each line of ROUNDS, a list of documents, and reports the CPU
// time of each round, the peak memory, and the last round's keywords. NAME is a peer, or Keytruss's options as JSON.
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { KeywordDocument } from '@keytruss/core';

type Extract = (document: KeywordDocument) => string[];

async function keytruss(options: string): Promise<Extract> {
  const library: typeof import('@keytruss/pipeline') = await import(pathToFileURL('dist/index.js').href);
  const extractor = await library.createExtractor(JSON.parse(options));
  return (document) => extractor.extract(document).keywords.map(({ text }) => text);
}

const PEERS: Record<string, () => Promise<Extract>> = {
  'retext-keywords': async () => (await import('./retext-keywords.ts')).extract,
  plain: async () => (await import('./plain.ts')).extract,
};

const [name, rounds, report] = process.argv.slice(2);
const extract = await (PEERS[name]?.() ?? keytruss(name));
let keywords: string[][] = [];
const cpuSeconds = readFileSync(rounds, 'utf8')
  .split('\n')
  .map((line) => {
    const documents: KeywordDocument[] = JSON.parse(line);
    const start = process.cpuUsage();
    keywords = documents.map(extract);
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1e6;
  });
const peakMegabytes = Number(/VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))?.[1]) / 1024;
writeFileSync(report, JSON.stringify({ cpuSeconds, peakMegabytes, keywords }));
