import {
  type Connections,
  createConnections,
  type PipelineConfig,
  readConfig,
  readStatus,
  type Status,
} from '@keytruss/adapters/service';
import { pino } from 'pino';
import { isolatedEnvironment } from '../servers/isolation.ts';
import { query } from '../servers/postgres.ts';
import type { Server } from '../servers/server-kind.ts';
import {
  type Environment,
  type Finished,
  runKeytruss,
  runProgram,
  type ServiceProcess,
  startService,
  until,
} from './processes.ts';

/** A record as kcat read it. */
export interface TopicRecord {
  key: string | null;
  value: string | null;
  partition: number;
  headers: Record<string, string>;
}

/** A pipeline of its own on shared servers, driven from outside as a user would. */
export interface TestPipeline {
  env: Environment;
  config: PipelineConfig;
  connections: Connections;
  start(service: string, env?: Environment): ServiceProcess;
  keytruss(args: string[], env?: Environment, input?: string): Promise<Finished>;
  kcat(args: string[], input?: string | Buffer): Promise<Finished>;
  /** Sends records with kcat, keyed by id. A string is sent as it is: `key<TAB>value`, a tombstone without the value. */
  produce(records: ({ id: string } | string)[], kcatArgs?: string[]): Promise<Finished>;
  read(topic: string): Promise<TopicRecord[]>;
  /** By id, the last value on the keywords topic, parsed; null for a tombstone. */
  results(): Promise<Map<string, unknown>>;
  sql<Row extends object>(text: string, values?: unknown[]): Promise<Row[]>;
  status(): Promise<Status>;
  /** Waits until everything sent so far is accounted for. */
  idle(seconds?: number): Promise<void>;
  /** Kills the services that it started. */
  close(): Promise<void>;
}

function parseKcatLine(line: string): TopicRecord {
  const { key, payload, partition, headers = [] } = JSON.parse(line);
  const pairs = headers.flatMap((name: string, at: number) => (at % 2 === 0 ? [[name, headers[at + 1]]] : []));
  return { key, value: payload, partition, headers: Object.fromEntries(pairs) };
}

/** Makes the database and the topics. `settings` are further variables for every process. */
export async function createTestPipeline(servers: Server[], settings: Environment = {}): Promise<TestPipeline> {
  const env = { ...(await isolatedEnvironment(servers)), ...settings };
  const config = readConfig(env);
  const connections = createConnections(config, pino({ enabled: false }));
  await Promise.all([connections.database(), connections.kafka()]);
  const services: ServiceProcess[] = [];

  const pipeline: TestPipeline = {
    env,
    config,
    connections,
    start(service, more) {
      services.push(startService(service, { ...env, ...more }));
      return services[services.length - 1];
    },
    keytruss: (args, more, input) => runKeytruss(args, { ...env, ...more }, input),
    async kcat(args, input) {
      const finished = await runProgram('kcat', ['-b', env.KEYTRUSS_KAFKA_BROKERS, ...args], {}, input);
      if (finished.status !== 0) throw new Error(`kcat failed: ${finished.stderr}`);
      return finished;
    },
    produce(records, kcatArgs = []) {
      const lines = records.map((item) => (typeof item === 'string' ? item : `${item.id}\t${JSON.stringify(item)}`));
      const javaLike = ['-X', 'partitioner=murmur2_random', '-X', 'message.max.bytes=8000000'];
      const args = ['-P', '-t', config.documentsTopic, '-K', '\t', '-Z', ...javaLike, ...kcatArgs];
      return pipeline.kcat(args, `${lines.join('\n')}\n`);
    },
    async read(topic) {
      const { stdout } = await pipeline.kcat(['-C', '-t', topic, '-e', '-q', '-J', '-X', 'fetch.wait.max.ms=10']);
      return stdout.split('\n').filter(Boolean).map(parseKcatLine);
    },
    async results() {
      const records = await pipeline.read(config.keywordsTopic);
      return new Map(records.map(({ key, value }) => [String(key), JSON.parse(value ?? 'null')]));
    },
    sql: (text, values) => query(env.KEYTRUSS_DATABASE_URL, text, values),
    status: () => readStatus(connections, config, 'KEYTRUSS_SEARCH_URL' in env),
    async idle(seconds) {
      let last: unknown;
      const isIdle = async (): Promise<boolean> => {
        // The status cannot be read while a server restarts.
        const status = await pipeline.status().catch((error) => ({ idle: false, error: String(error) }));
        last = status;
        return status.idle;
      };
      await until('an idle pipeline', isIdle, seconds).catch((cause) => {
        const logs = services.flatMap(({ lines }) => lines.slice(-10));
        throw new Error(`not idle: ${JSON.stringify(last)}\n${logs.join('\n')}`, { cause });
      });
    },
    async close() {
      await Promise.all(services.map((service) => service.stop('SIGKILL')));
      await connections.close();
    },
  };
  return pipeline;
}
