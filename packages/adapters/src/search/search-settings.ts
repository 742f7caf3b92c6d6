import { unescape as percentDecode } from 'node:querystring';
import { KeywordError } from '@keytruss/core';
import type { SearchOptions } from '@keytruss/pipeline';
import { type FieldNames, parseFieldNames } from './fields.ts';

export interface SearchSettings {
  engine: 'opensearch' | 'elasticsearch' | 'meilisearch';
  /** Without credentials or a trailing slash; it has a path where a proxy adds one. */
  server: string;
  index: string;
  authorization?: string;
  caFile?: string;
  /** What we may do to the documents of someone else's index, beyond setting our fields. */
  allow: { create: boolean; delete: boolean };
  fields: FieldNames;
  idTemplate: string;
  routingTemplate?: string;
  missingWaitMs: number;
  retryMs: number;
}

const SEARCH_URL = /^(opensearch|elasticsearch|meilisearch)\+(https?:\/\/[^?#]*)$/i;
const TEMPLATE = /^[^{}]*(\{(id|meta(\.[^{}.]+)+)\}[^{}]*)+$/;

function invalid(message: string): KeywordError {
  return new KeywordError('INVALID_OPTION', message);
}

/** No message here quotes the URL: a malformed one may have its password anywhere. */
function parseUrl(
  searchUrl: string,
  apiKey?: string,
): Pick<SearchSettings, 'engine' | 'server' | 'index' | 'authorization'> {
  const [, scheme, address] = SEARCH_URL.exec(searchUrl.trim()) ?? [];
  const url = URL.canParse(address) ? new URL(address) : undefined;
  const [, prefix, index] = /^([^@]*)\/([^/@]+)\/?$/.exec(url?.pathname ?? '') ?? [];
  if (!url || !index) {
    throw invalid(
      'a search URL is opensearch+http(s)://[user:password@]host:port/index, or the same with elasticsearch or ' +
        'meilisearch; percent-encode / ? # and % in a password',
    );
  }
  const engine = scheme.toLowerCase() as SearchSettings['engine'];
  if (engine === 'meilisearch' && !/^[\w-]+$/.test(index)) {
    throw invalid('the name of a Meilisearch index is made of letters, digits, - and _');
  }
  if (engine !== 'meilisearch' && !/^[a-z\d.][a-z\d._+-]*$/.test(index)) {
    throw invalid(`the name of an ${engine} index is made of lower-case letters, digits, . + - and _`);
  }
  return { engine, server: url.origin + prefix, index, authorization: authorize(engine, url, apiKey?.trim()) };
}

function authorize(engine: SearchSettings['engine'], url: URL, apiKey?: string): string | undefined {
  const [user, password] = [url.username, url.password].map((part) => percentDecode(part));
  if (apiKey && (user || password)) throw invalid('give either --search-api-key or a user and password, not both');
  // Meilisearch has keys only, so a password without a user is one.
  const key = apiKey || (engine === 'meilisearch' && !user ? password : '');
  if (/[^ -~]/.test(key)) throw invalid('the search API key holds a character that no key has');
  if (key) return `${engine === 'meilisearch' ? 'Bearer' : 'ApiKey'} ${key}`;
  return user || password ? `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}` : undefined;
}

function parseAllowed(list = ''): SearchSettings['allow'] {
  const actions = list.split(/[\s,]+/).filter(Boolean);
  if (actions.some((action) => action !== 'create' && action !== 'delete')) {
    throw invalid(`--search-allow takes create, delete or create,delete; got ${list}`);
  }
  return { create: actions.includes('create'), delete: actions.includes('delete') };
}

function checkTemplate(flag: string, template: string): string {
  if (TEMPLATE.test(template)) return template;
  throw invalid(`${flag} must hold {id} or {meta.name}, and no other braces; got ${template}`);
}

function parseSecondsAsMs(flag: string, seconds: string): number {
  if (Number(seconds) >= 0) return Number(seconds) * 1000;
  throw invalid(`${flag} must be a number of 0 or more; got ${seconds}`);
}

/** An empty option counts as absent, as an empty variable does. */
export function resolveSearchSettings(searchUrl: string, options: SearchOptions): SearchSettings {
  const target = parseUrl(searchUrl, options.searchApiKey);
  if (options.searchRouting && target.engine === 'meilisearch') throw invalid('Meilisearch has no --search-routing');
  if (options.searchCa && !target.server.startsWith('https:')) throw invalid('--search-ca needs an https search URL');
  return {
    ...target,
    caFile: options.searchCa || undefined,
    allow: parseAllowed(options.searchAllow),
    fields: parseFieldNames(options.searchFields),
    idTemplate: checkTemplate('--search-id', options.searchId || '{id}'),
    routingTemplate: options.searchRouting ? checkTemplate('--search-routing', options.searchRouting) : undefined,
    missingWaitMs: parseSecondsAsMs('--search-wait-seconds', options.searchWaitSeconds || '3'),
    retryMs: parseSecondsAsMs('--search-retry-seconds', options.searchRetrySeconds || '600'),
  };
}
