import { expect, it } from 'vitest';
import { readConfig } from './config.ts';

it.each([
  ['KEYTRUSS_KAFKA_BROKERS', 'kafka://broker'],
  ['KEYTRUSS_KAFKA_SASL_MECHANISM', 'kerberos'],
  ['KEYTRUSS_KAFKA_CA', '/no/such/file.pem'],
  ['KEYTRUSS_DATABASE_URL', 'mysql://user:secret@host/name'],
  ['KEYTRUSS_REDIS_URL', 'redis://:secret@host:port'],
  ['KEYTRUSS_KEYWORDS_TOPIC', 'keytruss.documents'],
  ['KEYTRUSS_PARTITIONS', '0'],
  ['KEYTRUSS_METRICS_PORT', 'http'],
])('refuses a bad %s by name, and keeps secrets', (name, value) => {
  expect(() => readConfig({ [name]: value })).toThrow(name);
  expect(() => readConfig({ [name]: value })).not.toThrow('secret');
});

it('takes a mechanism as Kafka spells it', () => {
  expect(readConfig({ KEYTRUSS_KAFKA_SASL_MECHANISM: 'SCRAM-SHA-512' }).kafkaSaslMechanism).toBe('scram-sha-512');
});
