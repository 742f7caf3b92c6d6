import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { withDeadline } from './deadline.ts';

export interface Metrics {
  registry: Registry;
  /** Adds to `keytruss_records_total`. */
  count(stage: string, outcome: string, records: number): void;
  /** Records the time of a batch in `keytruss_batch_seconds`. */
  timed<Value>(stage: string, task: () => Promise<Value>): Promise<Value>;
  /** Records the time from storing a batch to publishing it. */
  latency(seconds: number): void;
  /** Adds `keytruss_<name>`, read at each scrape. It is left out while `read` fails or gives nothing. */
  gauge(name: string, help: string, read: () => Promise<number | undefined>): void;
}

const buckets = [0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60, 300];

export function createMetrics(): Metrics {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });
  const records = new Counter({
    name: 'keytruss_records_total',
    help: 'Records handled',
    labelNames: ['stage', 'outcome'],
    registers,
  });
  const batchSeconds = new Histogram({
    name: 'keytruss_batch_seconds',
    help: 'Time spent on a batch',
    labelNames: ['stage'],
    buckets,
    registers,
  });
  const latency = new Histogram({
    name: 'keytruss_latency_seconds',
    help: 'Time from storing a batch to publishing it',
    buckets,
    registers,
  });
  return {
    registry,
    count: (stage, outcome, amount) => records.inc({ stage, outcome }, amount),
    timed: (stage, task) => {
      const stop = batchSeconds.startTimer({ stage });
      return task().finally(stop);
    },
    latency: (seconds) => latency.observe(seconds),
    gauge(name, help, read) {
      const gauge: Gauge = new Gauge({
        name: `keytruss_${name}`,
        help,
        registers,
        async collect() {
          const value = await withDeadline(read()).catch(() => undefined);
          if (value === undefined) gauge.remove();
          else gauge.set(value);
        },
      });
    },
  };
}
