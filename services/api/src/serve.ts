import { readFile } from 'node:fs/promises';
import type { AddressInfo } from 'node:net';
import { createMetrics } from '@keytruss/adapters/metrics';
import { buildExtractor, KeywordError, resolveOptions } from '@keytruss/core';
import type { ReadOptions } from '@keytruss/formats';
import { BUNDLED_MODEL, type ExtractorOptions, loadModel } from '@keytruss/pipeline';
import { destination, pino } from 'pino';
import { isLoopback } from './access.ts';
import { createApp } from './app.ts';
import { renderPage } from './render-page.ts';
import { type ServedModel, serveModel } from './served-model.ts';
import { startWorkPool } from './work-pool.ts';

export interface ServeOptions {
  host: string;
  port: number;
  token?: string;
  threads: number;
  /** Requests that may be under way at once. */
  maxQueue: number;
  /** The model, and the options of requests that give none. */
  extraction: ExtractorOptions;
  reading: ReadOptions;
  /** Where a pipeline's `KEYTRUSS_` variables are looked for. */
  env: Record<string, string | undefined>;
}

export interface Server {
  url: string;
  /** Answers the requests under way, then stops. */
  close(): Promise<void>;
}

const DRAIN_TIMEOUT_MS = 20_000;

/** Resolves once the server listens. With a database, that is when its active model is known. */
export async function serve(options: ServeOptions): Promise<Server> {
  const { host, port, token, threads, maxQueue, reading, env } = options;
  if (token === '' || (token === undefined && !isLoopback(host))) {
    throw new KeywordError('INVALID_OPTION', `serving on ${host} needs a token; set KEYTRUSS_TOKEN`);
  }
  const { model: path, ...defaults } = options.extraction;
  // Bad defaults fail now, not in every request.
  buildExtractor(defaults, await loadModel(path));
  const ownModel = serveModel(await readFile(path ?? BUNDLED_MODEL), path ? 'file' : 'bundled');

  const log = pino(destination(process.stderr.fd));
  const link = env.KEYTRUSS_DATABASE_URL
    ? await (await import('./pipeline-link.ts')).linkPipeline(env, log)
    : undefined;
  const model = (): ServedModel => link?.activeModel() ?? ownModel;
  const { stopWords: _words, blockPhrases: _phrases, ...shown } = resolveOptions(defaults);
  const page = await renderPage({ defaults: shown, hasPipeline: link?.report !== undefined });
  const pool = startWorkPool({ defaults, reading }, threads, model);
  const access = { isLoopback: isLoopback(host), token, maxQueue };
  const app = createApp({ ...access, page, pool, model, report: link?.report, metrics: createMetrics(), log });

  async function close(): Promise<void> {
    // A connection whose last request was under way would otherwise stay open for its next.
    const sweeper = setInterval(() => app.server.closeIdleConnections(), 100);
    const deadline = setTimeout(() => app.server.closeAllConnections(), DRAIN_TIMEOUT_MS);
    await app.close();
    clearInterval(sweeper);
    clearTimeout(deadline);
    await Promise.all([pool.close(), link?.close()]);
  }

  try {
    await app.listen({ host, port });
  } catch (cause) {
    await close();
    const message = `cannot listen: ${(cause as Error).message}; choose another --host or --port`;
    throw new KeywordError('UNAVAILABLE', message, { cause });
  }
  const { address, family, port: bound } = app.server.address() as AddressInfo;
  return { url: `http://${family === 'IPv6' ? `[${address}]` : address}:${bound}`, close };
}
