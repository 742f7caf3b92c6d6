import { once, setMaxListeners } from 'node:events';
import type { AddressInfo } from 'node:net';
import { type Logger, pino } from 'pino';
import type { PipelineConfig } from '../config.ts';
import { rootCause } from '../failures.ts';
import { type Check, type Connections, createConnections } from './connections.ts';
import { withDeadline } from './deadline.ts';
import { createMetrics, type Metrics } from './metrics.ts';
import { startMonitor } from './monitor.ts';

export interface ServiceContext extends Connections {
  config: PipelineConfig;
  log: Logger;
  metrics: Metrics;
  /** Aborts when the service should take no more work. */
  signal: AbortSignal;
  /** Adds to `/readyz`, which covers Kafka, Postgres and Redis already. */
  addCheck(name: string, check: () => Promise<unknown>): void;
}

/**
 * Works until the signal, finishes what it holds, and returns. Ending before the signal fails the process.
 * It asks for its servers together, in one `Promise.all`, so that a missing variable is reported without waiting.
 */
export type Service = (context: ServiceContext) => Promise<unknown>;

/** Within the 30 s that Kubernetes allows. What is cut off is durable, and is done again. */
const DRAIN_TIMEOUT_MS = 20_000;

export function describeError(error: unknown): object {
  const { name, code, message } = rootCause(error);
  return { name, code, message };
}

/** Runs services in this process, on shared connections, until `stop` aborts or one of them fails. */
export async function runServices(
  services: Record<string, Service>,
  config: PipelineConfig,
  stop: AbortSignal,
): Promise<void> {
  const log = pino({ level: config.logLevel, serializers: { err: describeError } });
  const failure = new AbortController();
  const signal = AbortSignal.any([stop, failure.signal]);
  setMaxListeners(0, signal);
  const connections = createConnections(config, log, signal);
  const metrics = createMetrics();
  const checks: Check[] = [];
  const addCheck = (...check: Check): void => void checks.push(check);
  const monitor = await startMonitor(config, () => [...connections.checks(), ...checks], metrics.registry, signal);
  log.info({ services: Object.keys(services), port: (monitor.address() as AddressInfo).port }, 'started');

  const running = Object.entries(services).map(async ([name, service]) => {
    const ownLog = log.child({ service: name });
    const err = await service({ ...connections, config, log: ownLog, metrics, signal, addCheck }).then(
      () => new Error(`the ${name} ended unasked`),
      (error: unknown) => error,
    );
    // After the signal, a rejection is only a wait that was cut short.
    if (signal.aborted) return;
    // At once, since the process may be killed while the other services drain.
    ownLog.error({ err }, 'failed');
    failure.abort(err);
  });
  // The monitor's socket keeps the event loop alive meanwhile.
  if (!signal.aborted) await once(signal, 'abort');

  const drained = Promise.all(running).then(() => connections.close());
  await withDeadline(drained, DRAIN_TIMEOUT_MS).catch((err) => log.warn({ err }, 'stopped without finishing'));
  monitor.close();
  if (failure.signal.aborted) throw rootCause(failure.signal.reason);
  log.info('stopped');
}
