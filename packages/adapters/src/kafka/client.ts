import kafkajs, { type Kafka, type SASLOptions } from 'kafkajs';
import type { Logger } from 'pino';
import { type PipelineConfig, required } from '../config.ts';
import { registerCodecs } from './codecs.ts';
import { fixKafkajs } from './kafkajs-fixes.ts';

function credentials(config: PipelineConfig): SASLOptions | undefined {
  if ((config.kafkaSaslMechanism ?? config.kafkaUsername ?? config.kafkaPassword) === undefined) return undefined;
  return {
    mechanism: required(config, 'kafkaSaslMechanism'),
    username: required(config, 'kafkaUsername'),
    password: required(config, 'kafkaPassword'),
  } as SASLOptions;
}

export function createClient(config: PipelineConfig, log: Logger): Kafka {
  fixKafkajs();
  registerCodecs();
  const { kafkaTls, kafkaCa: ca, kafkaCert: cert, kafkaKey: key } = config;
  return new kafkajs.Kafka({
    clientId: 'keytruss',
    brokers: required(config, 'kafkaBrokers')
      .split(',')
      .map((broker) => broker.trim()),
    ssl: kafkaTls || ca || cert || key ? { ca, cert, key } : false,
    sasl: credentials(config),
    connectionTimeout: 5000,
    // Enough for a change of leader. Longer outages are waited out by callers, which can be told to stop.
    retry: { retries: 4, initialRetryTime: 200 },
    // kafkajs logs routine events as errors. Those that it cannot mend reach our callers, which report them.
    logLevel: log.isLevelEnabled('debug') ? kafkajs.logLevel.INFO : kafkajs.logLevel.NOTHING,
    logCreator: () => (entry) => log.debug({ error: entry.log.error }, `kafkajs: ${entry.log.message}`),
  });
}
