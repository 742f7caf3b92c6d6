import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { Refusal } from './refusal.ts';

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i;

export function isLoopback(host: string): boolean {
  return LOOPBACK.test(host);
}

/** Any web page can make a browser call loopback: directly, or under a name of its own that resolves there. */
export function refuseForeign({ host = '', origin }: IncomingHttpHeaders): Refusal | undefined {
  if (!isLoopback(host.replace(/:\d+$/, ''))) {
    return new Refusal('FORBIDDEN', 'the Host header must name localhost; serve other names with --host and a token');
  }
  if (origin === undefined || origin === `http://${host}`) return undefined;
  return new Refusal('FORBIDDEN', 'the Origin header names another site');
}

function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

export function tokenGuard(token: string): (headers: IncomingHttpHeaders) => Refusal | undefined {
  const expected = digest(token);
  return ({ authorization = '' }) => {
    const given = /^bearer +(.*)$/i.exec(authorization)?.[1] ?? '';
    if (timingSafeEqual(digest(given), expected)) return undefined;
    return new Refusal('UNAUTHORIZED', "send the server's token in the header Authorization: Bearer TOKEN");
  };
}
