import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { article, articleSet } from '@keytruss/formats/testing';
import { createExtractor, loadModel } from '@keytruss/pipeline';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { startApi } from '../../../infra/testing/api-server.ts';
import { runKeytruss, until } from '../../../infra/testing/processes.ts';
import { MAX_BODY_BYTES } from './limits.ts';
import { resultSchema } from './openapi.ts';

const text = 'Gout flares fell on allopurinol. Allopurinol cut gout admissions, and uric acid fell with gout flares.';
const failure = (status, message) => ({ status, body: { error: { message: expect.stringMatching(message) } } });

async function ownServer(args, env) {
  const own = await startApi(['--threads', '1', ...args], env);
  onTestFinished(() => own.stop());
  return own;
}

/** A request whose headers and body are ours to choose, as fetch's are not. */
function begin({ url }, headers = {}, path = '/v1/extract') {
  const outgoing = request(url + path, { method: 'POST', headers, agent: false }).on('error', () => {});
  const answer = new Promise((resolve) => outgoing.on('response', resolve)).then(async (response) => ({
    status: response.statusCode,
    headers: response.headers,
    body: await json(response),
  }));
  outgoing.flushHeaders();
  onTestFinished(() => void outgoing.destroy());
  return { outgoing, answer };
}

function send(to, headers, path) {
  const { outgoing, answer } = begin(to, headers, path);
  outgoing.end(JSON.stringify({ text }));
  return answer;
}

const underWay = ({ url }, count) =>
  until(`${count} requests`, async () =>
    (await (await fetch(`${url}/metrics`)).text()).includes(`keytruss_api_queue_depth ${count}\n`),
  );

let server;
beforeAll(async () => {
  server = await startApi(['--threads', '2']);
  return () => server.stop();
}, 60_000);

describe('extraction', () => {
  it("gives each of many requests at once the library's result for it", async () => {
    const tops = [1, 2, 3, 4, 5, 6];
    const extractors = await Promise.all(tops.map((top) => createExtractor({ top })));
    const documents = Array.from({ length: 120 }, (_, n) => ({ id: `${n}`, text: `é${n} ${text}`, meta: { n } }));
    const answers = await Promise.all(documents.map((one, n) => server.post(`/v1/extract?top=${tops[n % 6]}`, one)));
    expect(answers.map(({ body }) => body)).toEqual(documents.map((one, n) => extractors[n % 6].extract(one)));
    expect(resultSchema.parse(answers[0].body)).toEqual(answers[0].body);
  });

  it('takes options from the query, the body and its options alike', async () => {
    const options = { method: 'textrank', top: '50%', posFilter: false, stopWords: ['uric'] };
    const body = (await createExtractor(options)).extract(text);
    const query = 'method=textrank&top=50%25&posFilter=false&stopWords=uric';
    expect(await server.post(`/v1/extract?${query}`, { abstract: text })).toEqual({ status: 200, body });
    expect(await server.post('/v1/extract', { text, ...options })).toEqual({ status: 200, body });
    expect(await server.post('/v1/extract?top=1', { text, options })).toEqual({ status: 200, body });
  });

  it('answers a batch in its own shape and order, whatever its bad documents', async () => {
    const documents = [{ pmid: 7, text }, { text: {} }, { id: 'a', deleted: true }, { text: 'a'.repeat(3e6) }];
    const results = [
      { id: '7', method: 'ranker' },
      { index: 1, error: { code: 'INVALID_RECORD', message: 'text must be a string' } },
      { id: 'a', deleted: true },
      { index: 3, error: { code: 'RECORD_TOO_LARGE' } },
    ];
    expect((await server.post('/v1/extract', documents)).body).toMatchObject(results);
    expect((await server.post('/v1/extract', { documents })).body).toMatchObject({ results });
  });

  it('flags a language that it cannot read', async () => {
    const { body } = await server.post('/v1/extract', { text, language: 'xx' });
    expect(body).toMatchObject({ keywords: [], warnings: ['unsupported-language'] });
  });

  it.each([
    ['', '{"text": ', 400, /not valid JSON/],
    ['', '', 400, /not valid JSON/],
    ['', 'null', 400, /must be a JSON object/],
    ['', { body: text }, 400, /needs title or text/],
    ['', { text, meta: 1 }, 400, /meta must be an object/],
    ['', { text, options: { window: 1 } }, 400, /window must be an integer from 2/],
    ['', { text, options: { model: 'other.model' } }, 400, /options has no model/],
    ['', { documents: 3 }, 400, /documents must be a list/],
    ['?method=best', { text }, 400, /method must be one of/],
    ['?tpo=3', { text }, 400, /has no tpo/],
    ['?language=xx', { text }, 400, /language/],
    ['', { id: 'big', text: 'a'.repeat(3e6) }, 413, /record big is too large/],
    ['', Array(1001).fill({ text }), 413, /at most 1000/],
    ['/more', { text }, 404, /no such POST route/],
  ])('refuses bad request %#, and says why', async (path, body, status, message) => {
    expect(await server.post(`/v1/extract${path}`, body)).toMatchObject(failure(status, message));
  });
});

describe('the other routes', () => {
  const get = async (path) => (await fetch(server.url + path)).json();

  it('explains, and describes its model and itself', async () => {
    const { body } = await server.post('/v1/explain?top=2', { text });
    expect(body).toMatchObject((await server.post('/v1/extract?top=2', { text })).body);
    expect(body.graph.nodes).toContainEqual(expect.objectContaining({ key: 'gout' }));
    expect(await get('/v1/model')).toMatchObject({ id: (await loadModel()).id, source: 'bundled' });
    const { schemas } = (await get('/openapi.json')).components;
    expect(schemas.Options.properties.unit.enum).toEqual(['phrase', 'word']);
    expect(schemas.Document.properties).toHaveProperty('title');
  });

  it('reads the start of a large file, and what is left of a cut one', async () => {
    const xml = articleSet(...Array.from({ length: 5000 }, (_, at) => article(at + 1, 'Gout')));
    const large = (await server.post('/v1/records?name=set.xml.gz', gzipSync(xml))).body;
    expect([large.documents.length, large.notes]).toEqual([500, ['only the first 500 documents were read']]);
    const cut = (await server.post('/v1/records?name=set.xml', xml.slice(0, 500))).body;
    expect(cut).toMatchObject({ documents: [{ id: '1' }, { id: '2' }], notes: [expect.stringMatching(/^set.xml/)] });
    expect((await server.post('/v1/records?name=../a.txt', text)).body.documents[0].id).toBe('_._a.txt:1');
    expect(await server.post('/v1/records?name=a.pdf', '%PDF-1.7')).toMatchObject(
      failure(400, /^a.pdf: this is a PDF/),
    );
  });
});

describe('access', () => {
  it('refuses a foreign Host or Origin on loopback', async () => {
    expect(await send(server, { host: 'localhost.example.com' })).toMatchObject(failure(403, /Host/));
    expect(await send(server, { origin: 'https://example.com' })).toMatchObject(failure(403, /Origin/));
    expect(await send(server, { origin: 'null' })).toMatchObject(failure(403, /Origin/));
    expect((await send(server, { host: 'localhost:80', origin: 'http://localhost:80' })).status).toBe(200);
  });

  it('listens on no other address without a token', async () => {
    const finished = await runKeytruss(['serve', '--host', '0.0.0.0', '--port', '0'], {});
    expect(finished).toMatchObject({ status: 2, stderr: expect.stringMatching(/needs a token/) });
  });

  it('wants its token for all but the page and the probes', async () => {
    const own = await ownServer([], { KEYTRUSS_TOKEN: 'sesame' });
    expect((await send(own, { authorization: 'Bearer sesam' })).status).toBe(401);
    expect((await send(own, {}, '/%761/extract')).status).toBe(401);
    expect((await send(own, { authorization: 'Bearer sesame' })).status).toBe(200);
    const statuses = ['/', '/healthz', '/metrics', '/v1/model'].map(
      async (path) => (await fetch(own.url + path)).status,
    );
    expect(await Promise.all(statuses)).toEqual([200, 200, 401, 401]);
  });
});

describe('limits', () => {
  it('refuses a large body before it is sent, or as soon as it proves large', async () => {
    expect((await begin(server, { 'content-length': MAX_BODY_BYTES + 1 }).answer).status).toBe(413);
    const chunked = begin(server, { connection: 'keep-alive' });
    chunked.outgoing.write(Buffer.alloc(MAX_BODY_BYTES + 1));
    expect((await chunked.answer).status).toBe(413);
  });

  it.each([
    ['requests', ['--max-queue', '4'], 100],
    ['bytes', [], MAX_BODY_BYTES],
  ])('answers 429 while too many %s are under way, and frees the room of those that hang up', async (_, args, size) => {
    const own = await ownServer(args);
    const held = Array.from({ length: 4 }, () => begin(own, { 'content-length': size }));
    await underWay(own, 4);
    expect(await send(own)).toMatchObject({ status: 429, headers: { 'retry-after': '1' } });
    for (const { outgoing } of held) outgoing.destroy();
    await underWay(own, 0);
    expect((await send(own)).status).toBe(200);
  });

  it('answers a request that is under way when it is stopped', async () => {
    const own = await ownServer([]);
    const { outgoing, answer } = begin(own);
    await underWay(own, 1);
    const exited = once(own.child, 'exit');
    own.child.kill();
    await until('the port to close', () => fetch(`${own.url}/readyz`).then(({ ok }) => !ok, Boolean));
    outgoing.end(JSON.stringify({ text }));
    expect([(await answer).status, (await exited)[0]]).toEqual([200, 0]);
  });
});
