import {
  createModelSource,
  describeActiveModel,
  type LetterSummary,
  latestDeadLetters,
  modelHistory,
  type PastModel,
} from '@keytruss/adapters/postgres';
import {
  createConnections,
  describeError,
  readConfig,
  readStatus,
  type Status,
  withDeadline,
} from '@keytruss/adapters/service';
import type { Logger } from 'pino';
import { Refusal } from './refusal.ts';
import { type ServedModel, serveModel } from './served-model.ts';

export interface PipelineReport extends Status {
  /** When it was read, in milliseconds since 1970. */
  at: number;
  /** Records ever written to each topic. The difference of two reports is the throughput. */
  written: { documents: number; keywords: number };
  latestDeadLetters: LetterSummary[];
  models: PastModel[];
}

export interface PipelineLink {
  /** As last seen: it outlasts an outage of the database. */
  activeModel(): ServedModel | undefined;
  /** Absent without Kafka. */
  report?: () => Promise<PipelineReport>;
  close(): Promise<void>;
}

const POLL_MS = 2000;
const REPORT_TIMEOUT_MS = 8000;
const DEAD_LETTERS_SHOWN = 10;

/** Follows a pipeline's active model, and reads its state. Waits for the database, as the services do. */
export async function linkPipeline(env: Record<string, string | undefined>, parentLog: Logger): Promise<PipelineLink> {
  const config = readConfig(env);
  const log = parentLog.child({}, { level: config.logLevel, serializers: { err: describeError } });
  const closing = new AbortController();
  const connections = createConnections(config, log, closing.signal);
  const database = await connections.database();

  let active: ServedModel | undefined;
  async function follow(): Promise<void> {
    const id = (await describeActiveModel(database))?.id;
    if (id === active?.id) return;
    active = id === undefined ? undefined : serveModel(await createModelSource(database).bytes(id), 'database');
    log.info({ model: id }, 'the active model changed');
  }
  await follow();
  const timer = setTimeout(() => {
    void follow()
      .catch((err) => log.warn({ err }, 'cannot read the active model; the last one is kept'))
      .then(() => closing.signal.aborted || timer.refresh());
  }, POLL_MS);

  async function read(): Promise<PipelineReport> {
    const kafka = await connections.kafka();
    const [documents, keywords] = await Promise.all(
      [config.documentsTopic, config.keywordsTopic].map((topic) => kafka.written(topic)),
    );
    return {
      at: Date.now(),
      written: { documents, keywords },
      ...(await readStatus(connections, config, env.KEYTRUSS_SEARCH_URL !== undefined)),
      latestDeadLetters: await latestDeadLetters(database, DEAD_LETTERS_SHOWN),
      models: await modelHistory(database),
    };
  }

  // However many pages are open, the servers get one reading at a time.
  let reading: Promise<PipelineReport> | undefined;
  function report(): Promise<PipelineReport> {
    reading ??= read().finally(() => (reading = undefined));
    return withDeadline(reading, REPORT_TIMEOUT_MS).catch((err) => {
      log.warn({ err }, 'cannot read the pipeline');
      throw new Refusal('UNAVAILABLE', "Kafka or Postgres does not answer; the server's log says more");
    });
  }

  return {
    activeModel: () => active,
    report: config.kafkaBrokers ? report : undefined,
    close() {
      closing.abort();
      clearTimeout(timer);
      return connections.close();
    },
  };
}
