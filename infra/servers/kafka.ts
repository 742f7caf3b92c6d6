import { randomBytes } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Kafka, logLevel } from 'kafkajs';
import { freePort } from './ports.ts';
import { cachedFolder, requireTool, run } from './programs.ts';
import type { Command, ServerKind } from './server-kind.ts';

const VERSION = '4.1.0';

const dependency = (group: string, artifact: string, version: string): string =>
  `<dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version></dependency>`;

const POM = `<project>
  <modelVersion>4.0.0</modelVersion><groupId>keytruss</groupId><artifactId>broker</artifactId><version>1</version>
  <dependencies>
    ${dependency('org.apache.kafka', 'kafka_2.13', VERSION)}
    ${dependency('org.slf4j', 'slf4j-simple', '1.7.36')}
  </dependencies>
</project>`;

type Properties = Record<string, string>;

/** One node that is both broker and controller. */
function singleNode(bindHost: string, port: number, controllerPort: number): Properties {
  return {
    'process.roles': 'broker,controller',
    'node.id': '1',
    listeners: `PLAINTEXT://${bindHost}:${port},CONTROLLER://127.0.0.1:${controllerPort}`,
    'advertised.listeners': `PLAINTEXT://127.0.0.1:${port}`,
    'controller.listener.names': 'CONTROLLER',
    'controller.quorum.voters': `1@127.0.0.1:${controllerPort}`,
    'auto.create.topics.enable': 'false',
    'offsets.topic.replication.factor': '1',
    'offsets.topic.num.partitions': '1',
    'transaction.state.log.replication.factor': '1',
    'transaction.state.log.min.isr': '1',
    'transaction.state.log.num.partitions': '1',
    'group.initial.rebalance.delay.ms': '0',
    'group.min.session.timeout.ms': '1000',
    // A restarted broker waits this long for its former self's registration to lapse.
    'broker.session.timeout.ms': '4000',
    'broker.heartbeat.interval.ms': '500',
  };
}

/** A native broker. `configure` may change its properties; `formatArgs` go to the storage tool (SCRAM users, say). */
export async function nativeKafka(
  port: number,
  directory: string,
  configure: (properties: Properties) => Properties = (properties) => properties,
  formatArgs: string[] = [],
): Promise<Command> {
  const java = requireTool('java', 'Java 17 or later, or Docker');
  const jars = await cachedFolder(`kafka-${VERSION}`, async (folder) => {
    await writeFile(join(directory, 'pom.xml'), POM);
    const args = ['-q', '-B', 'dependency:copy-dependencies', '-DincludeScope=runtime', `-DoutputDirectory=${folder}`];
    await run({ program: requireTool('mvn', 'Maven or Docker'), args }, directory);
  });
  const properties = configure({ ...singleNode('127.0.0.1', port, await freePort()), 'log.dirs': 'data' });
  const lines = Object.entries(properties).map(([name, value]) => `${name}=${value.replaceAll('\n', '\\n')}\n`);
  await writeFile(join(directory, 'server.properties'), lines.join(''));

  const jvm = ['-Xmx512m', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-cp', join(jars, '*')];
  const format = ['format', '-c', 'server.properties', `--cluster-id=${randomBytes(16).toString('base64url')}`];
  await run({ program: java, args: [...jvm, 'kafka.tools.StorageTool', ...format, ...formatArgs] }, directory);
  return { program: java, args: [...jvm, 'kafka.Kafka', 'server.properties'] };
}

export const kafka: ServerKind = {
  name: 'kafka',
  variable: 'KEYTRUSS_KAFKA_BROKERS',
  address: (port) => `127.0.0.1:${port}`,
  native: nativeKafka,
  container: (port) => ({
    image: `apache/kafka:${VERSION}`,
    // The same inside and out, so that the advertised address holds on both sides.
    port,
    env: Object.fromEntries(
      Object.entries(singleNode('', port, 9093)).map(([name, value]) => [
        `KAFKA_${name.toUpperCase().replaceAll('.', '_')}`,
        value,
      ]),
    ),
  }),
  async ping(address) {
    const admin = new Kafka({ brokers: [address], logLevel: logLevel.NOTHING, retry: { retries: 0 } }).admin();
    try {
      await admin.connect();
      if ((await admin.describeCluster()).brokers.length === 0) throw new Error('no broker has registered');
    } finally {
      await admin.disconnect();
    }
  },
};
