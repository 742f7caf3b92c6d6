import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  chmodSync,
  chownSync,
  copyFileSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { kafka, nativeKafka } from '../../../../infra/servers/kafka.ts';
import { freePort, isListening } from '../../../../infra/servers/ports.ts';
import { postgres, query } from '../../../../infra/servers/postgres.ts';
import { redis } from '../../../../infra/servers/redis.ts';
import { removeServers, startServers } from '../../../../infra/servers/servers.ts';
import { abstract } from '../../../../infra/testing/fixtures.ts';
import { runKeytruss, runProgram, startService, until } from '../../../../infra/testing/processes.ts';

const PASSWORD = 'open-sesame';
const MECHANISMS = ['PLAIN', 'SCRAM-SHA-256', 'SCRAM-SHA-512'];
const folder = mkdtempSync(join(tmpdir(), 'keytruss-tls-'));
const [certificate, key] = ['certificate.pem', 'key.pem'].map((name) => join(folder, name));
let servers = [];
let env;

/** Each server gets TLS and a password, beside the plain way in that tells when it is up. */
function securedKinds(kafkaPort, redisPort) {
  const listener = `SASL_SSL://127.0.0.1:${kafkaPort}`;
  const login = 'org.apache.kafka.common.security';
  const scram = MECHANISMS.slice(1);
  const secureKafka = (port, directory) =>
    nativeKafka(
      port,
      directory,
      (properties) => ({
        ...properties,
        listeners: `${properties.listeners},${listener}`,
        'advertised.listeners': `${properties['advertised.listeners']},${listener}`,
        'listener.security.protocol.map': 'PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL',
        'ssl.keystore.type': 'PEM',
        'ssl.keystore.key': readFileSync(key, 'utf8'),
        'ssl.keystore.certificate.chain': readFileSync(certificate, 'utf8'),
        'sasl.enabled.mechanisms': MECHANISMS.join(),
        'listener.name.sasl_ssl.plain.sasl.jaas.config': `${login}.plain.PlainLoginModule required user_app="${PASSWORD}";`,
        ...Object.fromEntries(
          scram.map((name) => [
            `listener.name.sasl_ssl.${name.toLowerCase()}.sasl.jaas.config`,
            `${login}.scram.ScramLoginModule required;`,
          ]),
        ),
      }),
      scram.flatMap((name) => ['--add-scram', `${name}=[name=app,password=${PASSWORD}]`]),
    );
  const securePostgres = async (port, directory) => {
    const command = await postgres.native(port, directory);
    const data = join(directory, 'data');
    for (const [source, name] of [
      [certificate, 'server.crt'],
      [key, 'server.key'],
    ]) {
      copyFileSync(source, join(data, name));
      chmodSync(join(data, name), 0o600);
      chownSync(join(data, name), statSync(data).uid, -1);
    }
    appendFileSync(join(data, 'postgresql.conf'), 'ssl = on\n');
    writeFileSync(join(data, 'pg_hba.conf'), 'host all keytruss all trust\nhostssl all app all scram-sha-256\n');
    return command;
  };
  const secureRedis = async (port, directory) => {
    const { program, args } = await redis.native(port, directory);
    const tls = ['--tls-port', redisPort, '--tls-cert-file', certificate, '--tls-key-file', key];
    return { program, args: [...args, ...tls.map(String), '--tls-auth-clients', 'no', '--requirepass', PASSWORD] };
  };
  return [
    { ...kafka, container: undefined, native: secureKafka },
    { ...postgres, container: undefined, native: securePostgres },
    { ...redis, container: undefined, native: secureRedis, ping: () => until('Redis', () => isListening(redisPort)) },
  ];
}

beforeAll(async () => {
  const subject = ['-subj', '/CN=localhost', '-addext', 'subjectAltName=IP:127.0.0.1,DNS:localhost'];
  const request = ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', certificate, ...subject];
  execFileSync('openssl', request, { stdio: 'ignore' });
  const [kafkaPort, redisPort] = [await freePort(), await freePort()];
  servers = await startServers(securedKinds(kafkaPort, redisPort));
  await query(servers[1].address, `create user app password '${PASSWORD}'; grant create on database postgres to app`);
  env = {
    KEYTRUSS_KAFKA_BROKERS: `127.0.0.1:${kafkaPort}`,
    KEYTRUSS_KAFKA_CA: certificate,
    KEYTRUSS_KAFKA_SASL_MECHANISM: 'SCRAM-SHA-512',
    KEYTRUSS_KAFKA_USERNAME: 'app',
    KEYTRUSS_KAFKA_PASSWORD: PASSWORD,
    KEYTRUSS_DATABASE_URL: `postgres://app:${PASSWORD}@127.0.0.1:${servers[1].port}/postgres?sslmode=verify-full&sslrootcert=${certificate}`,
    KEYTRUSS_REDIS_URL: `rediss://:${PASSWORD}@127.0.0.1:${redisPort}`,
    KEYTRUSS_REDIS_CA: certificate,
    KEYTRUSS_METRICS_PORT: '0',
    KEYTRUSS_THREADS: '1',
  };
});

afterAll(async () => {
  await removeServers(servers);
  rmSync(folder, { recursive: true });
});

// Always PLAIN: before 2.6.1, the SCRAM of kcat's library is refused by Kafka 4.
function kcat(args, input) {
  const settings = ['security.protocol=SASL_SSL', `ssl.ca.location=${certificate}`, 'sasl.mechanisms=PLAIN'];
  const flags = [...settings, 'sasl.username=app', `sasl.password=${PASSWORD}`].flatMap((setting) => ['-X', setting]);
  return runProgram('kcat', ['-b', env.KEYTRUSS_KAFKA_BROKERS, ...flags, ...args], {}, input);
}

it('runs over TLS and with passwords', async () => {
  const service = startService('all', { ...env, KEYTRUSS_LOG_LEVEL: 'debug' });
  onTestFinished(() => void service.child.kill('SIGKILL'));
  await until('readiness', async () => (await service.get('/readyz')).status === 200);
  const sent = await kcat(['-P', '-t', 'keytruss.documents'], JSON.stringify(abstract('secured')));
  expect(sent).toMatchObject({ status: 0, stderr: '' });
  await until('the result', async () => {
    const { stdout } = await kcat(['-C', '-t', 'keytruss.keywords', '-e', '-q']);
    return stdout.includes('"id":"secured"');
  });
  expect(await service.stop()).toBe(0);
  expect(service.lines.join()).not.toContain(PASSWORD);
});

it.each(['PLAIN', 'SCRAM-SHA-256'])('logs in with SASL %s too', async (mechanism) => {
  const settings = { ...env, KEYTRUSS_KAFKA_SASL_MECHANISM: mechanism };
  const outcome = await runKeytruss(['publish', '-'], settings, JSON.stringify(abstract(mechanism)));
  expect(outcome).toMatchObject({ status: 0, stderr: expect.stringContaining('1 published') });
});

it.each([
  ['KEYTRUSS_KAFKA_PASSWORD', 'KEYTRUSS_KAFKA_BROKERS'],
  ['KEYTRUSS_DATABASE_URL', 'KEYTRUSS_DATABASE_URL'],
  ['KEYTRUSS_REDIS_URL', 'KEYTRUSS_REDIS_URL'],
])('stops at a wrong password in %s, without showing it', async (name, named) => {
  const outcome = await runKeytruss(['run', 'ingest'], { ...env, [name]: env[name].replace(PASSWORD, 'mistyped') });
  expect(outcome).toMatchObject({ status: 2, stderr: expect.stringContaining(named) });
  expect(outcome.stdout + outcome.stderr).not.toContain('mistyped');
});

it('refuses a database that cannot hold every character', async () => {
  await query(servers[1].address, "create database latin encoding 'LATIN1' template template0");
  const outcome = await runKeytruss(['migrate'], { KEYTRUSS_DATABASE_URL: new URL('latin', servers[1].address).href });
  expect(outcome).toMatchObject({ status: 2, stderr: expect.stringContaining('must use UTF8, not LATIN1') });
});

it('refuses a broker whose certificate it cannot verify', async () => {
  const outcome = await runKeytruss(['status'], { ...env, KEYTRUSS_KAFKA_CA: '', KEYTRUSS_KAFKA_TLS: 'true' });
  expect(outcome).toMatchObject({ status: 2, stderr: expect.stringContaining('certificate') });
});
