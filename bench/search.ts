// npx tsx bench/search.ts DATA: the search sink against the engine's bare import of the same documents.
import { openSearchSink } from '@keytruss/adapters/search';
import { createExtractor, type SearchChange } from '@keytruss/pipeline';
import { meilisearch } from '../infra/servers/meilisearch.ts';
import { opensearch } from '../infra/servers/opensearch.ts';
import { type SearchProbe, searchProbe } from '../infra/servers/search-probe.ts';
import { removeServers, startServer } from '../infra/servers/servers.ts';
import { readSet } from './data.ts';

const extractor = await createExtractor({});
const changes = readSet('medline.train').map((record, version): SearchChange => {
  const document = { ...record, version };
  return { document, result: extractor.extract(document) };
});

/** Records a second, into a new index with our mapping. Without a `bare` way to send, the sink sends. */
async function rate(probe: SearchProbe, bare?: (start: number, end: number) => Promise<unknown>): Promise<number> {
  const sink = await openSearchSink(probe.url);
  const startedAt = performance.now();
  for (let start = 0; start < changes.length; start += sink.batchSize) {
    const end = start + sink.batchSize;
    await (bare ? bare(start, end) : sink.write(changes.slice(start, end)));
  }
  await sink.close();
  return changes.length / ((performance.now() - startedAt) / 1000);
}

async function importBare({ url, index, ...probe }: SearchProbe, documents: { id: string }[]): Promise<unknown> {
  if (url.startsWith('meilisearch')) return probe.call('POST', `/indexes/${index}/documents`, documents);
  const lines = documents.flatMap((document) => [{ index: { _id: document.id } }, document]);
  const body = lines.map((line) => `${JSON.stringify(line)}\n`).join('');
  const headers = { 'content-type': 'application/x-ndjson' };
  return (await fetch(`http://${new URL(url).host}/${index}/_bulk`, { method: 'POST', headers, body })).json();
}

for (const kind of [opensearch, meilisearch]) {
  const server = await startServer(kind);
  try {
    const [warmUp, ours, theirs] = [searchProbe(server), searchProbe(server), searchProbe(server)];
    await rate(warmUp);
    const documents = await warmUp.documents();
    const sinkRate = await rate(ours);
    const bareRate = await rate(theirs, (start, end) => importBare(theirs, documents.slice(start, end)));
    const ratio = (sinkRate / bareRate).toFixed(2);
    console.log(
      `${kind.name}: ${sinkRate.toFixed(0)} records/s, ${ratio} times the bare import's ${bareRate.toFixed(0)}`,
    );
  } finally {
    await removeServers([server]);
  }
}
