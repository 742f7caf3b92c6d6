import { buildExtractor } from '@keytruss/core';
import fc from 'fast-check';
import { beforeAll, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { meilisearch } from '../../../../infra/servers/meilisearch.ts';
import { opensearch } from '../../../../infra/servers/opensearch.ts';
import { searchProbe } from '../../../../infra/servers/search-probe.ts';
import { startSearchProxy } from '../../../../infra/testing/search-proxy.ts';
import { useSharedServer } from '../../../../infra/testing/use-shared-server.ts';
import { openSearchSink } from './search-sink.ts';
import { changeOf } from './testing/change-of.ts';

describe.each([opensearch, meilisearch])('$name', (kind) => {
  const isMeilisearch = kind === meilisearch;
  let server;
  let probe;
  beforeAll(async () => {
    server = await useSharedServer(kind);
  });
  beforeEach(() => {
    probe = searchProbe(server);
  });

  async function open(options = {}, hooks = {}, url = probe.url) {
    const sink = await openSearchSink(url, { searchWaitSeconds: '0', ...options }, hooks);
    onTestFinished(() => sink.close());
    return sink;
  }

  async function openThrough(fault, options = {}) {
    const proxy = await startSearchProxy(probe.url, fault);
    onTestFinished(() => proxy.stop());
    return open({ searchCa: proxy.searchCa, ...options }, {}, proxy.url);
  }

  const keywordsById = async () =>
    Object.fromEntries((await probe.documents()).map((held) => [held.keytruss_id, held.keytruss_keywords.join(', ')]));
  const isWrite = (call) => /_bulk|documents\?/.test(call.url);
  const addAsOwner = (document) =>
    isMeilisearch
      ? probe.call('POST', `/indexes/${probe.index}/documents?primaryKey=id`, [document])
      : probe.call('PUT', `/${probe.index}/_doc/${document.id}`, document);

  describe('our own index', () => {
    it('holds whole documents, with keywords as facets, and deletes', async () => {
      const sink = await open();
      const meta = { journal: 'Gut', mesh: ['Colon'] };
      const changes = [changeOf('1', 'colon, polyp', { title: 'T', meta }), changeOf('2', 'polyp'), changeOf('3', 'x')];
      expect(await sink.write(changes)).toEqual({ written: 3, deleted: 0, outdated: [], refused: [] });
      expect(await sink.write(['3', 'never'].map((id) => ({ id, deleted: true })))).toMatchObject({ deleted: 2 });
      expect(await probe.facet('keytruss_keywords')).toEqual({ colon: 1, polyp: 2 });
      expect(await probe.facet('keytruss_meta')).toEqual({ 'journal=Gut': 1, 'mesh=Colon': 1 });
      expect(await probe.documents()).toContainEqual(
        expect.objectContaining({ id: '1', title: 'T', text: 'colon, polyp', meta, keytruss_model: 'm1' }),
      );
    });

    it('keeps apart ids that the engine would refuse or confuse', async () => {
      const ids = [
        'z'.repeat(511),
        '10.1000/a.b',
        '10.1000/a_b',
        'abc',
        'ABC',
        '007',
        '7',
        'é "x"',
        '__proto__',
        'y'.repeat(900),
      ];
      const sink = await open();
      await sink.write(ids.map((id, version) => changeOf(id, 'old', { version })));
      await sink.write(ids.map((id, version) => changeOf(id, 'new', { version })));
      await sink.write([{ id: ids[0], deleted: true, version: 1 }]);
      expect(await keywordsById()).toEqual(Object.fromEntries(ids.slice(1).map((id) => [id, 'new'])));
    });

    it('ends with the newest state of each id, in whatever order changes are replayed', async () => {
      const events = fc.array(fc.record({ id: fc.nat(30), deleted: fc.boolean() }), { minLength: 120 });
      const [history] = fc.sample(events, { seed: 4, numRuns: 1 });
      const changes = history.map(({ id, deleted }, order) => {
        const stamp = id % 2 ? { version: order } : { revision: order };
        return deleted ? { id: `${id}`, deleted, ...stamp } : changeOf(`${id}`, `v${order}`, stamp);
      });
      const sink = await open();
      // The engine's own memory of deletions must not be what passes this test.
      if (!isMeilisearch) await probe.call('PUT', `/${probe.index}/_settings`, { 'index.gc_deletes': '0s' });
      const replays = fc.sample(fc.shuffledSubarray(changes, { maxLength: 40 }), { seed: 4, numRuns: 8 });
      for (const batch of replays.toSpliced(4, 0, changes)) await sink.write(batch);
      const newest = new Map(history.map(({ id, deleted }, order) => [id, !deleted && `v${order}`]));
      expect(await keywordsById()).toEqual(Object.fromEntries([...newest].filter(([, text]) => text)));
    });

    it('takes meta of any shape, and text that is not well formed', async () => {
      const wide = (row) => Object.fromEntries(Array.from({ length: 1000 }, (_, n) => [`k${row}_${n}`, n]));
      const metas = [{ a: 1 }, { a: 'one' }, { a: { b: [null] } }, { 'a.b': true, '': 1, _geo: 'x', '.': '\ud800' }];
      metas.push(...Array.from({ length: 70 }, (_, row) => wide(row)));
      const sink = await open();
      const outcome = await sink.write(metas.map((meta, id) => changeOf(`${id}`, 'nul\0, \udc00, \\ud800', { meta })));
      expect(outcome).toMatchObject({ written: 74, refused: [] });
      expect((await probe.documents())[0].text).toBe('nul\0, \ufffd, \\ud800');
    });

    it('starts afresh when the index is made again, and stops when it vanishes', async () => {
      const first = await open();
      await first.write([{ id: '1', deleted: true, version: 9 }]);
      await probe.call('DELETE', `${isMeilisearch ? '/indexes' : ''}/${probe.index}`);
      await expect(first.write([changeOf('2', 'a')])).rejects.toMatchObject({ code: 'CONFLICT' });
      const second = await open();
      expect(await second.write([changeOf('1', 'a', { version: 1 })])).toMatchObject({ written: 1 });
      expect(second.destination).not.toBe(first.destination);
      expect((await open()).destination).toBe(second.destination);
    });

    it('follows a document whose address comes from its meta', async () => {
      const sink = await open({ searchId: 'doi-{meta.doi}', searchRouting: isMeilisearch ? '' : '{meta.doi}' });
      const at = (id, doi) => changeOf(id, doi, { meta: { doi } });
      const { refused } = await sink.write([at('1', 'a'), at('2', 'b'), at('3', 'b'), changeOf('4', 'none')]);
      expect(refused.map(({ id }) => id)).toEqual(['3', '4']);
      await sink.write([at('1', 'c'), { id: '2', deleted: true }]);
      expect((await probe.documents()).map(({ text }) => text)).toEqual(['c']);
    });

    it('lists the ids within a range of versions', async () => {
      const sink = await open();
      await sink.write([changeOf('a/1', 'x', { version: 2600010001 }), changeOf('2', 'x', { version: 2700010001 })]);
      const pages = [];
      for await (const page of sink.idsWithin({ from: 2e9, below: 2700010001 })) pages.push(page);
      expect(pages).toEqual([['a/1']]);
    });

    it('changes nothing in a dry run', async () => {
      const lines = [];
      const sink = await open({}, { dryRun: (line) => lines.push(line) });
      await sink.write([changeOf('1', 'colon', { meta: { a: 1 } }), { id: '2', deleted: true, version: 1 }]);
      expect(lines.join('\n')).toContain('"keytruss_keywords":["colon"]');
      const indexes = await probe.call('GET', isMeilisearch ? '/indexes?limit=1000' : '/_all?expand_wildcards=all');
      expect(JSON.stringify(indexes)).not.toContain(probe.index);
    });
  });

  describe("someone else's index", () => {
    const theirs = { id: 1, title: 'Theirs', price: 2.5 };
    const withoutNulls = (document) =>
      Object.fromEntries(Object.entries(document).filter(([, value]) => value !== null));
    beforeEach(() => addAsOwner(theirs));

    it('gets our fields only, on documents that exist, and a deletion clears just those', async () => {
      const sink = await open();
      await sink.write([changeOf('1', 'stale')]);
      const outcome = await sink.write([changeOf('1', 'fresh', { title: 'Ours', version: 1 }), changeOf('2', 'x')]);
      expect(outcome).toMatchObject({
        written: 1,
        refused: [{ id: '2', reason: expect.stringContaining('no document') }],
      });
      expect(await probe.documents()).toMatchObject([theirs]);
      expect(JSON.stringify(await probe.documents())).not.toContain('stale');
      expect(await probe.facet('keytruss_keywords')).toEqual({ fresh: 1 });
      await sink.write([{ id: '1', deleted: true, version: 2 }]);
      await sink.write([changeOf('1', 'replayed', { version: 1 })]);
      expect((await probe.documents()).map(withoutNulls)).toEqual([theirs]);
    });

    it('waits for a document that its owner adds late', async () => {
      const writing = (await open({ searchWaitSeconds: '30' })).write([changeOf('2', 'late')]);
      setTimeout(() => void addAsOwner({ id: 2 }), 300);
      expect(await writing).toMatchObject({ written: 1, refused: [] });
    });

    it('creates, deletes and uses other names when told to', async () => {
      const sink = await open({ searchAllow: 'create,delete', searchFields: 'keywords=tags' });
      await sink.write([changeOf('1', 'a', { title: 'Ours' }), changeOf('2', 'b', { title: 'Old' })]);
      await sink.write([changeOf('2', 'b', { title: 'New' })]);
      expect((await probe.documents()).map(({ title }) => title).sort()).toEqual(['New', 'Theirs']);
      await sink.write([{ id: '1', deleted: true }]);
      expect(await probe.facet('tags')).toEqual({ b: 1 });
    });

    it('reports a conflict before it writes', async () => {
      await expect(open({ searchFields: 'keywords=id,id=record' })).rejects.toMatchObject({ code: 'CONFLICT' });
      expect(await probe.documents()).toEqual([theirs]);
    });
  });

  describe('under faults', () => {
    it('retries 429s, outages and lost replies', async () => {
      const faults = [429, 503, 'lose', 502];
      const sink = await openThrough(async (call, body, forward) => {
        const fault = isWrite(call) && faults.shift();
        if (typeof fault === 'number') return { status: fault, body: 'busy' };
        const answer = await forward(body);
        return fault ? undefined : answer;
      });
      expect(await sink.write([changeOf('1', 'a', { version: 1 })])).toMatchObject({ written: 1, refused: [] });
      expect(faults).toEqual([]);
      expect(await keywordsById()).toEqual({ 1: 'a' });
    });

    it('gives up on a long outage without refusing anything', async () => {
      const down = async (call, body, forward) => (isWrite(call) ? undefined : forward(body));
      const sink = await openThrough(down, { searchRetrySeconds: '0.3' });
      await expect(sink.write([changeOf('1', 'a')])).rejects.toMatchObject({ code: 'UNAVAILABLE' });
    });

    it('sets aside only the document that is too large', async () => {
      const limit = async (_, body, forward) => (body.length > 9000 ? { status: 413, body: '' } : forward(body));
      const changes = [changeOf('1', 'a'), changeOf('2', 'b', { title: 'long '.repeat(2000) }), changeOf('3', 'c')];
      expect(await (await openThrough(limit)).write(changes)).toMatchObject({ written: 2, refused: [{ id: '2' }] });
      expect(await keywordsById()).toEqual({ 1: 'a', 3: 'c' });
    });

    it('checks the certificate and sends the password, which no message repeats', async () => {
      const proxy = await startSearchProxy(probe.url, async ({ headers }) => ({
        status: headers.authorization === `Basic ${btoa('ann:hunter2')}` ? 403 : 400,
        body: JSON.stringify({ message: headers.authorization }),
      }));
      onTestFinished(() => proxy.stop());
      const url = proxy.url.replace(/\/\/(.*@)?/, '//ann:hunter2@');
      await expect(open({}, {}, url)).rejects.toThrow('--search-ca');
      await expect(open({ searchCa: proxy.searchCa }, {}, url)).rejects.toThrow(/^(?!.*(hunter2|Basic)).*answered 403/);
    });
  });

  if (isMeilisearch) {
    it('keeps the filterable attributes of an index that is not ours', async () => {
      const path = `/indexes/${probe.index}/settings`;
      await probe.call('PATCH', path, { filterableAttributes: ['price'] });
      const before = await probe.call('GET', path);
      await open();
      const filterableAttributes = expect.arrayContaining(['price', 'keytruss_keywords']);
      expect(await probe.call('GET', path)).toEqual({ ...before, filterableAttributes });
    });

    it('works with a key that has only the documented rights', async () => {
      const actions = ['documents.*', 'indexes.create', 'indexes.get', 'indexes.delete', 'settings.*', 'tasks.get'];
      const { key } = await probe.call('POST', '/keys', { actions, indexes: [`${probe.index}*`], expiresAt: null });
      const sink = await open({ searchApiKey: key }, {}, probe.url.replace(/\/\/.*@/, '//'));
      await sink.write([changeOf('1', 'a'), { id: '2', deleted: true, version: 2 }]);
      expect(await sink.write([changeOf('2', 'b', { version: 1 })])).toMatchObject({ outdated: ['2'] });
      expect(await keywordsById()).toEqual({ 1: 'a' });
      expect(sink.destination).not.toContain(key);
    });

    it('reports a document whose task fails after it was accepted', async () => {
      await probe.call('PATCH', `/indexes/${probe.index}/settings`, { filterableAttributes: ['_geo'] });
      const spoil = (_, body, forward) => forward(body.replace('"title":"spoil"', '"_geo":"nowhere"'));
      const sink = await openThrough(spoil, { searchAllow: 'create' });
      const outcome = await sink.write([changeOf('1', 'a'), changeOf('2', 'b', { title: 'spoil' })]);
      expect(outcome).toMatchObject({ written: 1, refused: [{ id: '2', reason: expect.stringContaining('_geo') }] });
    });
    return;
  }

  it('boosts by keywords that hold dots, and forgets them on re-extraction', async () => {
    const text =
      "St. John's wort lowered Cav1.2 current. Cav1.2 block by St. John's wort was also seen in C. elegans, " +
      'where Cav1.2 homologues drive pumping.';
    const result = buildExtractor({ method: 'corerank', top: 20 }).extract({ id: '1', text });
    const sink = await open();
    await sink.write([{ document: { id: '1', text }, result }, changeOf('2', 'x, Cav1.2, Cav1%2E2, Cav1_2')]);
    const [extracted, lookalikes] = await probe.documents();
    expect(extracted.keytruss_keywords.join('|')).toMatch(/Cav1\.2/);
    expect(Object.keys(extracted.keytruss_scores).join()).not.toContain('.');
    expect(Object.keys(lookalikes.keytruss_scores)).toHaveLength(4);

    const query = { rank_feature: { field: 'keytruss_scores.cav1%2E2' } };
    const boosted = async () => (await probe.call('POST', `/${probe.index}/_search`, { query })).hits.hits;
    expect(await boosted()).toContainEqual(expect.objectContaining({ _id: '2' }));
    await sink.write([changeOf('1', 'other'), changeOf('2', 'other')]);
    await probe.call('POST', `/${probe.index}/_refresh`);
    expect(await boosted()).toEqual([]);
  });

  it('checks each item of a reply: retries a 429 and sets a refusal aside', async () => {
    const busy = { create: { status: 429, error: { type: 'rejected_execution_exception', reason: 'queue is full' } } };
    let writes = 0;
    const sink = await openThrough(async (call, body, forward) => {
      if (isWrite(call) && writes++ === 0) return { status: 200, body: JSON.stringify({ items: [busy, busy] }) };
      return forward(body.replace('"title":"spoil"', '"title":{"not":"text"}'));
    });
    const outcome = await sink.write([changeOf('1', 'a'), changeOf('2', 'b', { title: 'spoil' })]);
    expect(outcome).toMatchObject({ written: 1, refused: [{ id: '2', reason: expect.stringContaining('title') }] });
  });

  it('waits while the index is read-only', async () => {
    const block = (value) => probe.call('PUT', `/${probe.index}/_settings`, { 'index.blocks.write': value });
    const sink = await open({}, { onRetry: () => void block(false) });
    await block(true);
    expect(await sink.write([changeOf('1', 'a')])).toMatchObject({ written: 1, refused: [] });
  });

  it('lets no write through that was overtaken between its read and its arrival', async () => {
    const rival = await open();
    await rival.write([changeOf('1', 'first', { revision: 1 })]);
    const sink = await openThrough(async (call, body, forward) => {
      if (isWrite(call)) await rival.write([changeOf('1', 'third', { revision: 3 })]);
      return forward(body);
    });
    expect(await sink.write([changeOf('1', 'second', { revision: 2 })])).toMatchObject({ outdated: ['1'] });
    expect(await keywordsById()).toEqual({ 1: 'third' });
  });

  it.each([
    [{ _source: { excludes: ['body'] } }, '_source'],
    [{ _routing: { required: true } }, '--search-routing'],
    [{ properties: { keytruss_scores: { type: 'float' } } }, 'keytruss_scores is mapped as float'],
  ])('leaves alone an index mapped as %o', async (mappings, message) => {
    await probe.call('PUT', `/${probe.index}`, { mappings });
    await expect(open()).rejects.toThrow(message);
    expect((await probe.call('GET', `/${probe.index}`))[probe.index].mappings).toEqual(mappings);
  });
});
