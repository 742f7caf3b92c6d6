import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageFile } from '@keytruss/pipeline';
import { afterAll, beforeAll, describe, expect, inject, it, onTestFinished } from 'vitest';
import { meilisearch } from '../../../infra/servers/meilisearch.ts';
import { opensearch } from '../../../infra/servers/opensearch.ts';
import { searchProbe } from '../../../infra/servers/search-probe.ts';
import { killServer, restartServer } from '../../../infra/servers/servers.ts';
import { runKeytruss, until } from '../../../infra/testing/processes.ts';
import { writePubmedHistory } from '../../../infra/testing/pubmed-history.ts';
import { startSearchProxy } from '../../../infra/testing/search-proxy.ts';
import { createTestPipeline } from '../../../infra/testing/test-pipeline.ts';
import { useSharedServer } from '../../../infra/testing/use-shared-server.ts';

const RECORDS = Number(process.env.SEARCH_TEST_RECORDS ?? 1200);
const PATIENCE_SECONDS = 60 + RECORDS / 200;
const folder = mkdtempSync(join(tmpdir(), 'keytruss-search-'));
const history = writePubmedHistory(folder, RECORDS);
afterAll(() => rmSync(folder, { recursive: true }));

const titlesIn = async (probe) => Object.fromEntries((await probe.documents()).map(({ id, title }) => [id, title]));

async function expectLiveRecords(probe) {
  expect(await titlesIn(probe)).toEqual(history.live);
  const facet = Object.entries(await probe.facet('keytruss_keywords'));
  const onTopic = Object.keys(history.live).filter((pmid) => Number(pmid) % 3 === 1);
  expect(facet).toContainEqual(['Renal denervation', onTopic.length]);
}

/** Previews, tries a wrong count, then sweeps. */
async function expectSweep(keytruss, settled, probe) {
  const preview = await keytruss(['sweep', '2027']);
  expect(preview.stdout.trim().split('\n').sort()).toEqual(history.dropped.toSorted());
  expect(await keytruss(['sweep', '2027', '--confirm', '1'])).toMatchObject({ status: 1 });
  expect(await keytruss(['sweep', '2027', '--confirm', `${history.dropped.length}`])).toMatchObject({ status: 0 });
  await settled();
  const kept = Object.keys(history.live).filter((pmid) => !history.dropped.includes(pmid));
  expect(await titlesIn(probe)).toEqual(Object.fromEntries(kept.map((pmid) => [pmid, 'Renewed'])));
}

describe.each([opensearch, meilisearch])('$name', { timeout: 4000 * PATIENCE_SECONDS }, (kind) => {
  let server;
  beforeAll(async () => {
    server = await useSharedServer(kind);
  });

  /** Holds back the `nth` write of documents; `reached` gives the function that lets it go on. */
  async function holdWrite(probe, nth) {
    let reach;
    const reached = new Promise<() => Promise<unknown>>((resolve) => {
      reach = resolve;
    });
    const isWrite = new RegExp(`/${probe.index}/(_bulk|documents\\?)`);
    let writes = 0;
    const proxy = await startSearchProxy(probe.url, (call, body, forward) => {
      if (!isWrite.test(call.url) || ++writes !== nth) return forward(body);
      return new Promise((resolve) => reach(() => forward(body).then(resolve)));
    });
    onTestFinished(() => proxy.stop());
    return { reached, url: proxy.url, env: { KEYTRUSS_SEARCH_URL: proxy.url, KEYTRUSS_SEARCH_CA: proxy.searchCa } };
  }

  async function pipelineInto(probe) {
    const settings = { KEYTRUSS_SEARCH_URL: probe.url, KEYTRUSS_LEASE_SECONDS: '3', KEYTRUSS_THREADS: '1' };
    const pipeline = await createTestPipeline(inject('servers'), settings);
    onTestFinished(() => pipeline.close());
    return pipeline;
  }

  it('holds exactly the live records after extract is killed and resumed, and after a replay and a sweep', async () => {
    const probe = searchProbe(server);
    const { reached, url, env } = await holdWrite(probe, 3);
    const args = ['extract', history.baseline, history.updates, '--to', url, '--checkpoint', join(folder, kind.name)];
    const killed = spawn(process.execPath, [packageFile('dist/cli.js'), ...args], { env, stdio: 'ignore' });
    const release = await reached;
    await Promise.all([killed.kill('SIGKILL') && once(killed, 'exit'), release()]);
    expect(await runKeytruss(args, env)).toMatchObject({ status: 0 });
    await expectLiveRecords(probe);

    const keytruss = (more) => runKeytruss([...more, '--to', probe.url], {});
    expect(await keytruss(['extract', history.baseline])).toMatchObject({ status: 0 });
    await expectLiveRecords(probe);

    expect((await keytruss(['sweep', '2027'])).stderr).toContain('load that baseline');
    await keytruss(['extract', history.nextBaseline]);
    await expectSweep(keytruss, () => keytruss(['extract', history.updates]), probe);
  });

  it('holds exactly the live records through the pipeline, with the services and the server killed midway', async () => {
    const probe = searchProbe(server);
    const pipeline = await pipelineInto(probe);
    const { reached, env } = await holdWrite(probe, 1);
    const first = pipeline.start('all', env);
    await pipeline.keytruss(['publish', history.baseline]);
    const release = await reached;
    await Promise.all([release(), first.stop('SIGKILL')]);

    // A mapping for other producers must not strip the versions from what publish and sweep send.
    const second = pipeline.start('all', { KEYTRUSS_VERSION_FIELD: 'edition' });
    await until('readiness', async () => (await second.get('/readyz')).status === 200);
    await killServer(server);
    await pipeline.keytruss(['publish', history.updates]);
    await until('a failed write', () => second.lines.some((line) => line.includes('ECONNREFUSED')));
    expect((await second.get('/readyz')).status).toBe(503);
    await restartServer(kind, server);
    await pipeline.idle(PATIENCE_SECONDS);
    await expectLiveRecords(probe);

    await pipeline.keytruss(['publish', history.nextBaseline]);
    await pipeline.idle(PATIENCE_SECONDS);
    await expectSweep(
      (args) => pipeline.keytruss(args),
      () => pipeline.idle(PATIENCE_SECONDS),
      probe,
    );
    expect(await pipeline.sql('select id from keytruss.documents where version is null')).toEqual([]);
    expect(await pipeline.status()).toMatchObject({ deadLetters: 0 });
    expect(await second.stop()).toBe(0);
    expect(second.lines.join()).not.toContain('master-key');
  });

  // The repair is the same for both; Meilisearch needs it most, and is the quicker.
  if (kind === opensearch) return;

  it.each(['SIGCONT', 'SIGKILL'])('repairs what a frozen indexer sent late, when it gets %s', async (signal) => {
    const probe = searchProbe(server);
    const pipeline = await pipelineInto(probe);
    const { reached, env } = await holdWrite(probe, 1);
    pipeline.start('all', { KEYTRUSS_SEARCH_URL: '' });
    await pipeline.produce(['a', 'b'].map((id) => ({ id, title: 'Old' })));
    await until('both results', async () => (await pipeline.results()).size === 2);
    const frozen = pipeline.start('indexer', env);
    const release = await reached;
    frozen.child.kill('SIGSTOP');

    pipeline.start('indexer');
    await pipeline.produce([{ id: 'a', title: 'New' }, 'b\t']);
    await pipeline.idle();
    expect(await titlesIn(probe)).toEqual({ a: 'New' });
    await release();
    await until('the old state', async () => Object.values(await titlesIn(probe)).includes('Old'));
    frozen.child.kill(signal);
    await expect.poll(() => titlesIn(probe), { timeout: 60_000 }).toEqual({ a: 'New' });
  });

  it('dead-letters a refusal for a replay, and overrules revisions from an earlier database', async () => {
    const probe = searchProbe(server);
    const addAsOwner = (document) => probe.call('POST', `/indexes/${probe.index}/documents?primaryKey=id`, [document]);
    await addAsOwner({ id: 'a', keytruss_id: 'a', keytruss_revision: 9, keytruss_keywords: ['stale'] });
    const pipeline = await pipelineInto(probe);
    pipeline.start('all', { KEYTRUSS_SEARCH_WAIT_SECONDS: '0' });
    await pipeline.produce(['a', 'b'].map((id) => ({ id, title: 'Fibrosis' })));
    await pipeline.idle();
    expect(await pipeline.read(pipeline.config.deadLettersTopic)).toMatchObject([
      { key: 'b', headers: { stage: 'indexer', reason: expect.stringContaining('no document b') } },
    ]);
    await addAsOwner({ id: 'b' });
    expect(await pipeline.keytruss(['dead-letters', 'replay', '--all'])).toMatchObject({ status: 0 });
    await pipeline.idle();
    expect(await probe.facet('keytruss_keywords')).toEqual({ Fibrosis: 2 });
  });
});
