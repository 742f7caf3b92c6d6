import { expect, it } from 'vitest';
import { resolveSearchSettings } from './search-settings.ts';

it('takes credentials out of the URL, and keeps the path of a proxy', () => {
  expect(resolveSearchSettings('opensearch+https://ann:p%40ss@host:9200/proxy/pubmed/', {})).toMatchObject({
    server: 'https://host:9200/proxy',
    index: 'pubmed',
    authorization: `Basic ${btoa('ann:p@ss')}`,
  });
});

it('sends an API key as each engine expects it', () => {
  const header = (url, searchApiKey) => resolveSearchSettings(url, { searchApiKey }).authorization;
  expect(header('elasticsearch+http://host/a', 'k\n')).toBe('ApiKey k');
  expect(header('meilisearch+http://host/a', 'k')).toBe('Bearer k');
  expect(header('meilisearch+http://:k@host/a')).toBe('Bearer k');
});

it.each([
  'http://ann:hunter2@host/a',
  'opensearch+http://ann:hunter2@host',
  'opensearch+http://ann:12/hunter2@host/a',
  'opensearch+http://ann:hunter2#@host/a',
  'opensearch+http://ann:hunter2@host/Upper',
  'opensearch+http://ann:hunter2@host/a*',
  'meilisearch+http://:hunter2@host/a.b',
])('refuses %s without quoting the password', (url) => {
  const refusal = { code: 'INVALID_OPTION', message: expect.not.stringContaining('hunter2') };
  expect(() => resolveSearchSettings(url, {})).toThrow(expect.objectContaining(refusal));
});

it.each([
  [{ searchId: 'fixed' }, '--search-id'],
  [{ searchRouting: '{journal}' }, '--search-routing'],
  [{ searchFields: 'tags' }, '--search-fields'],
  [{ searchFields: 'keywords=title' }, 'two fields'],
  [{ searchAllow: 'all' }, '--search-allow'],
  [{ searchRetrySeconds: 'long' }, '--search-retry-seconds'],
  [{ searchCa: 'ca.pem' }, 'https'],
])('refuses %o', (options, message) => {
  expect(() => resolveSearchSettings('opensearch+http://host/a', options)).toThrow(message);
});
