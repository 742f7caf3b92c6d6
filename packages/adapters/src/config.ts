import { readFileSync } from 'node:fs';
import { KeywordError } from '@keytruss/core';
import * as z from 'zod/mini';

const text = (pattern: RegExp, expected: string): z.ZodMiniString<string> =>
  z.string().check(z.regex(pattern, expected));

const name = (fallback: string): z.ZodMiniType<string> =>
  z._default(text(/^[\w.-]{1,200}$/, 'letters, digits, dots, hyphens and underscores'), fallback);

const integer = (least: number, most: number): z.ZodMiniType<number> => {
  const expected = `an integer from ${least} to ${most}`;
  return z.pipe(
    z.pipe(text(/^\d+$/, expected), z.transform(Number)),
    z.number().check(z.gte(least, expected), z.lte(most, expected)),
  );
};

const url = (protocol: RegExp, example: string): z.ZodMiniType<string | undefined> =>
  z.optional(
    z.string().check(
      z.regex(protocol, example),
      z.refine((value) => URL.canParse(value), example),
    ),
  );

const pemFile = z.optional(
  z.transform((path: string, context) => {
    try {
      return readFileSync(path, 'utf8');
    } catch (error) {
      context.issues.push({ code: 'custom', input: path, message: `a readable file (${(error as Error).message})` });
      return z.NEVER;
    }
  }),
);

const MECHANISMS = ['plain', 'scram-sha-256', 'scram-sha-512'] as const;

/** Each setting is read from its variable: `kafkaBrokers` from `KEYTRUSS_KAFKA_BROKERS`. */
const schema = z.object({
  kafkaBrokers: z.optional(text(/^\s*[^\s,/]+:\d+\s*(,\s*[^\s,/]+:\d+\s*)*$/, 'host:port, with commas between')),
  kafkaTls: z._default(z.stringbool('true or false'), false),
  kafkaCa: pemFile,
  kafkaCert: pemFile,
  kafkaKey: pemFile,
  kafkaSaslMechanism: z.optional(
    z.pipe(z.string().check(z.toLowerCase()), z.enum(MECHANISMS, `one of ${MECHANISMS.join(', ')}`)),
  ),
  kafkaUsername: z.optional(z.string()),
  kafkaPassword: z.optional(z.string()),
  databaseUrl: url(/^postgres(ql)?:\/\//, 'a URL such as postgres://user:password@host:5432/database'),
  redisUrl: url(/^rediss?:\/\//, 'a URL such as redis://host:6379, or rediss:// for TLS'),
  redisCa: pemFile,
  documentsTopic: name('keytruss.documents'),
  keywordsTopic: name('keytruss.keywords'),
  deadLettersTopic: name('keytruss.dead-letters'),
  partitions: z._default(integer(1, 1000), 6),
  group: name('keytruss'),
  queuePrefix: name('keytruss'),
  maxBacklog: z._default(integer(1, 400_000), 20_000),
  leaseSeconds: z._default(integer(2, 600), 15),
  documentTimeoutSeconds: z._default(integer(1, 3600), 60),
  metricsHost: z._default(z.string(), '127.0.0.1'),
  metricsPort: z.optional(integer(0, 65_535)),
  logLevel: z._default(z.enum(['debug', 'info', 'warn', 'error'], 'debug, info, warn or error'), 'info'),
});

export type PipelineConfig = z.output<typeof schema>;

export function variableOf(setting: keyof PipelineConfig): string {
  return `KEYTRUSS_${setting.replace(/[A-Z]/g, '_$&').toUpperCase()}`;
}

/** Checks every variable that is set. A refusal names the variable and never its value, which may be a secret. */
export function readConfig(env: Record<string, string | undefined>): PipelineConfig {
  const settings = Object.keys(schema.shape) as (keyof PipelineConfig)[];
  const { data, error } = schema.safeParse(Object.fromEntries(settings.map((key) => [key, env[variableOf(key)]])));
  if (error) {
    const lines = error.issues.map(({ path, message }) => `${variableOf(path[0] as never)} must be ${message}`);
    throw new KeywordError('INVALID_OPTION', [...new Set(lines)].join('\n'));
  }
  if (new Set([data.documentsTopic, data.keywordsTopic, data.deadLettersTopic]).size < 3) {
    const names = 'KEYTRUSS_DOCUMENTS_TOPIC, KEYTRUSS_KEYWORDS_TOPIC and KEYTRUSS_DEAD_LETTERS_TOPIC';
    throw new KeywordError('INVALID_OPTION', `${names} must differ`);
  }
  return data;
}

/** A setting that the caller cannot do without. */
export function required<Key extends keyof PipelineConfig>(
  config: PipelineConfig,
  setting: Key,
): NonNullable<PipelineConfig[Key]> {
  const value = config[setting];
  if (value === undefined) throw new KeywordError('INVALID_OPTION', `${variableOf(setting)} must be set`);
  return value;
}
