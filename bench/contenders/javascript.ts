// javascript.ts NAME: answers each line of stdin, a list of documents, with their keywords and the CPU time that they
// took. NAME is a peer, or Keytruss's options as JSON.
import { createInterface } from 'node:readline';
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

const [name] = process.argv.slice(2);
const extract = await (PEERS[name]?.() ?? keytruss(name));
for await (const line of createInterface({ input: process.stdin })) {
  const documents: KeywordDocument[] = JSON.parse(line);
  const start = process.cpuUsage();
  const keywords = documents.map(extract);
  const { user, system } = process.cpuUsage(start);
  console.log(JSON.stringify({ cpuSeconds: (user + system) / 1e6, keywords }));
}
