import type { Metrics } from '@keytruss/adapters/metrics';
import { type FastifyError, type FastifyInstance, type FastifyReply, fastify } from 'fastify';
import type { Logger } from 'pino';
import { refuseForeign, tokenGuard } from './access.ts';
import { Intake } from './intake.ts';
import { WORK_TIMEOUT_MS } from './limits.ts';
import { describeApi } from './openapi.ts';
import type { PipelineLink } from './pipeline-link.ts';
import { type Answer, answerOf, Refusal } from './refusal.ts';
import type { ServedModel } from './served-model.ts';
import type { WorkPool } from './work-pool.ts';

export interface AppParts {
  isLoopback: boolean;
  token?: string;
  maxQueue: number;
  page: string;
  pool: WorkPool;
  model: () => ServedModel;
  report?: PipelineLink['report'];
  metrics: Metrics;
  log: Logger;
}

/** These hold no data, and a browser or a probe must reach them before it has a token. */
const OPEN_ROUTES = new Set(['/', '/healthz', '/readyz', '/openapi.json']);
const RECEIVE_TIMEOUT_MS = 30_000;

function guardAccess(app: FastifyInstance, { isLoopback, token }: AppParts): void {
  if (isLoopback) app.addHook('onRequest', ({ headers }, _reply, done) => done(refuseForeign(headers)));
  if (token === undefined) return;
  const refuseStranger = tokenGuard(token);
  app.addHook('onRequest', ({ headers, routeOptions }, _reply, done) =>
    done(OPEN_ROUTES.has(routeOptions.url ?? '') ? undefined : refuseStranger(headers)),
  );
}

export function createApp(parts: AppParts): FastifyInstance {
  const { page, pool, model, report, metrics, log } = parts;
  const app = fastify({ requestTimeout: RECEIVE_TIMEOUT_MS, connectionTimeout: 2 * WORK_TIMEOUT_MS });
  const intake = new Intake(parts.maxQueue);
  metrics.gauge('api_queue_depth', 'Requests being received, waiting or worked on', async () => intake.requests);

  function send(reply: FastifyReply, [status, json]: Answer): void {
    metrics.count('api', String(status), 1);
    if (status === 429) reply.header('retry-after', '1');
    if (status === 401) reply.header('www-authenticate', 'Bearer');
    reply.code(status).type('application/json; charset=utf-8').send(json);
  }

  guardAccess(app, parts);
  app.setErrorHandler((error: FastifyError | Refusal, _request, reply) => {
    if (error instanceof Refusal) return send(reply, answerOf(error));
    if ((error.statusCode ?? 500) < 500) return send(reply, answerOf(new Refusal('INVALID_REQUEST', error.message)));
    log.error({ err: error }, 'a request failed');
    send(reply, answerOf(new Refusal('INTERNAL', "the request failed; the server's log says why")));
  });
  app.setNotFoundHandler(({ method }) => {
    throw new Refusal('NOT_FOUND', `there is no such ${method} route; /openapi.json lists them`);
  });

  // Bodies are read by the intake and parsed on the threads, whatever type they claim.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', (_request, _payload, done) => done(null));
  for (const operation of ['extract', 'explain', 'records'] as const) {
    app.post(`/v1/${operation}`, ({ raw, url }, reply) => {
      const query = url.includes('?') ? url.slice(url.indexOf('?')) : '';
      intake
        .admit(raw, reply.raw, async (body) => send(reply, await pool.run(operation, query, body)))
        .catch((error) => void reply.send(error));
    });
  }

  app.get('/v1/model', () => {
    const { id, source, manifest } = model();
    return { id, source, ...manifest };
  });
  app.get('/v1/pipeline', () => {
    if (report) return report();
    throw new Refusal('NOT_FOUND', 'set KEYTRUSS_DATABASE_URL and KEYTRUSS_KAFKA_BROKERS to see a pipeline');
  });
  app.get('/healthz', () => 'alive\n');
  app.get('/readyz', () => 'ready\n');
  app.get('/metrics', (_request, reply) => {
    reply.type(metrics.registry.contentType);
    return metrics.registry.metrics();
  });
  app.get('/openapi.json', describeApi);
  app.get('/', (_request, reply) => {
    reply.type('text/html; charset=utf-8').header('content-security-policy', "frame-ancestors 'none'").send(page);
  });
  return app;
}
