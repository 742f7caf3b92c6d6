import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { KeywordError } from '@keytruss/core';
import type { Registry } from 'prom-client';
import type { PipelineConfig } from '../config.ts';
import { rootCause } from '../failures.ts';
import type { Check } from './connections.ts';
import { withDeadline } from './deadline.ts';

const DEFAULT_PORT = 9464;

type Reply = [status: number, body: string];

async function readiness(checks: Check[], stopping: AbortSignal): Promise<Reply> {
  if (stopping.aborted || checks.length === 0) return [503, stopping.aborted ? 'stopping\n' : 'starting\n'];
  const faults = await Promise.all(
    checks.map(([name, check]) =>
      withDeadline(check()).then(
        () => '',
        (error) => `${name}: ${rootCause(error).message}\n`,
      ),
    ),
  );
  return faults.some(Boolean) ? [503, faults.join('')] : [200, 'ready\n'];
}

/** Serves `/healthz`, `/readyz` and `/metrics`. Unless a port is set, a second process on the host takes a free one. */
export async function startMonitor(
  { metricsHost, metricsPort }: PipelineConfig,
  checks: () => Check[],
  registry: Registry,
  stopping: AbortSignal,
): Promise<Server> {
  const routes = new Map<string, () => Promise<Reply>>([
    ['/healthz', async () => [200, 'alive\n']],
    ['/readyz', () => readiness(checks(), stopping)],
    ['/metrics', async () => [200, await registry.metrics()]],
  ]);
  const server = createServer((request, response) => {
    const route = routes.get(String(request.url).split('?')[0]);
    void (route?.() ?? Promise.resolve<Reply>([404, 'not found\n']))
      .catch((): Reply => [500, 'failed\n'])
      .then(([status, body]) => response.writeHead(status, { 'content-type': registry.contentType }).end(body));
  });
  const listen = (port: number): Promise<unknown> => once(server.listen(port, metricsHost), 'listening');
  try {
    await (metricsPort === undefined ? listen(DEFAULT_PORT).catch(() => listen(0)) : listen(metricsPort));
  } catch (cause) {
    const message = `cannot listen on KEYTRUSS_METRICS_HOST and KEYTRUSS_METRICS_PORT: ${(cause as Error).message}`;
    throw new KeywordError('INVALID_OPTION', message, { cause });
  }
  return server;
}
