import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { KeywordError } from '@keytruss/core';
import { systemReason } from '@keytruss/formats';
import type { SearchHooks } from '@keytruss/pipeline';
import type { SearchSettings } from './search-settings.ts';

export interface Call {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  path: string;
  /** A value to send as JSON, or lines of JSON. */
  body?: object | string;
  /** Statuses to hand back, besides those of success. */
  tolerate?: number[];
}

export interface Reply<Body> {
  status: number;
  body: Body;
}

/** Calls throw `UNAVAILABLE` for whatever may pass, and are never retried here. */
export interface HttpClient {
  ask<Body>(call: Call): Promise<Reply<Body>>;
  /** A call that changes something. A dry run shows it instead, and has no reply. */
  change<Body>(call: Call): Promise<Reply<Body> | undefined>;
  close(): void;
}

const SILENCE_LIMIT_MS = 120_000;
const MAX_CONNECTIONS = 8;
const TLS_FAILURE = /CERT|SSL|TLS|EPROTO|SIGNATURE/;

/** JSON in which lone surrogates, which engines refuse, have become U+FFFD. */
export function toJson(value: unknown): string {
  return JSON.stringify(value).replace(/\\(?:\\|ud[89a-f]..)/g, (found) => (found.length === 2 ? found : '\ufffd'));
}

export function isPassingStatus(status: number): boolean {
  return status === 408 || status === 429 || status >= 500;
}

function parseReply(content: string): unknown {
  try {
    return JSON.parse(content);
  } catch {
    return undefined;
  }
}

/** Only the engines' own error fields are quoted: a proxy's page might echo the request's headers. */
function reasonIn(body: unknown): string | undefined {
  const { error, message } = (body ?? {}) as { error?: { reason?: string }; message?: string };
  return error?.reason ?? message;
}

async function createAgent({ server, caFile }: SearchSettings): Promise<http.Agent> {
  const options = { keepAlive: true, maxSockets: MAX_CONNECTIONS };
  if (!server.startsWith('https:')) return new http.Agent(options);
  try {
    return new https.Agent({ ...options, ca: caFile && (await readFile(caFile)) });
  } catch (cause) {
    throw new KeywordError('INVALID_OPTION', `cannot read ${caFile}, given as --search-ca: ${systemReason(cause)}`, {
      cause,
    });
  }
}

export async function createHttpClient(settings: SearchSettings, { dryRun }: SearchHooks): Promise<HttpClient> {
  const { server, authorization } = settings;
  const agent = await createAgent(settings);
  const transport = agent instanceof https.Agent ? https : http;

  async function exchange({ method, path, body }: Call): Promise<Reply<unknown>> {
    const request = transport.request(server + path, { method, agent, timeout: SILENCE_LIMIT_MS });
    request.on('timeout', () => request.destroy(new Error('no reply in time')));
    // A server may reply early and hang up while we still send; the reply is what counts.
    request.on('error', () => {});
    if (authorization) request.setHeader('authorization', authorization);
    if (body) request.setHeader('content-type', typeof body === 'string' ? 'application/x-ndjson' : 'application/json');
    request.end(typeof body === 'object' ? toJson(body) : body);
    try {
      const [response] = (await once(request, 'response')) as [IncomingMessage];
      return { status: response.statusCode as number, body: parseReply(await text(response)) };
    } catch (cause) {
      const { code = '', message } = cause as NodeJS.ErrnoException;
      if (!TLS_FAILURE.test(code)) throw new KeywordError('UNAVAILABLE', `${server}: ${message || code}`, { cause });
      const advice = 'check that it speaks https, and name its certificate authority with --search-ca';
      throw new KeywordError('CONFLICT', `${server}: TLS failed (${code}); ${advice}`, { cause });
    }
  }

  async function ask<Body>(call: Call): Promise<Reply<Body>> {
    const reply = await exchange(call);
    const { status, body } = reply;
    if ((status < 300 && body !== undefined) || call.tolerate?.includes(status)) return reply as Reply<Body>;
    const answered = `${server} answered ${status} to ${call.method} ${call.path}`;
    if (status === 401 || status === 403) {
      const advice = `check the password or --search-api-key, and that it has rights on ${settings.index}*`;
      throw new KeywordError('CONFLICT', `${answered}; ${advice}`);
    }
    const reason = reasonIn(body) ?? `not a reply of ${settings.engine}`;
    throw new KeywordError(isPassingStatus(status) ? 'UNAVAILABLE' : 'CONFLICT', `${answered}: ${reason}`);
  }

  async function change<Body>(call: Call): Promise<Reply<Body> | undefined> {
    if (!dryRun) return ask(call);
    dryRun(`${call.method} ${call.path}`);
    if (call.body) dryRun(typeof call.body === 'string' ? call.body.trimEnd() : toJson(call.body));
    return undefined;
  }

  return { ask, change, close: () => agent.destroy() };
}
