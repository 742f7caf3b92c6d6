import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { freePort } from './ports.ts';
import { condaEnvironment, run } from './programs.ts';
import type { ServerKind } from './server-kind.ts';

const VERSION = '3.5.0';
const JAVA_OPTIONS = '-Xms512m -Xmx512m';

const SETTINGS = {
  'discovery.type': 'single-node',
  // A nearly full disk would otherwise make every index read-only.
  'cluster.routing.allocation.disk.threshold_enabled': 'false',
};

export const opensearch: ServerKind = {
  name: 'opensearch',
  variable: 'KEYTRUSS_SEARCH_URL',
  address: (port) => `opensearch+http://127.0.0.1:${port}/keytruss`,
  async native(port, directory) {
    const prefix = await condaEnvironment(`opensearch=${VERSION}`);
    const home = join(prefix, 'libexec/opensearch');
    await mkdir(join(home, 'plugins'), { recursive: true });
    // The server writes into its configuration folder, which must therefore be its own.
    const copy = ['-R', join(home, 'config'), 'config'];
    await run({ program: 'cp', args: copy, unprivileged: true }, directory);
    // The stock options log to the shared installation, where this account may not write.
    const stock = await readFile(join(home, 'config/jvm.options'), 'utf8');
    await writeFile(join(directory, 'config/jvm.options'), stock.replace(/^.*(logs\/|HeapDump).*$/gm, ''));
    const settings = {
      ...SETTINGS,
      'network.host': '127.0.0.1',
      'http.port': port,
      'transport.port': await freePort(),
      'path.data': join(directory, 'data'),
      'path.logs': directory,
    };
    return {
      program: join(home, 'bin/opensearch'),
      args: Object.entries(settings).map(([name, value]) => `-E${name}=${value}`),
      env: {
        OPENSEARCH_JAVA_HOME: join(prefix, 'lib/jvm'),
        OPENSEARCH_PATH_CONF: join(directory, 'config'),
        OPENSEARCH_TMPDIR: directory,
        OPENSEARCH_JAVA_OPTS: `${JAVA_OPTIONS} -XX:TieredStopAtLevel=1`,
      },
      unprivileged: true,
    };
  },
  container: () => ({
    image: `opensearchproject/opensearch:${VERSION}`,
    port: 9200,
    env: {
      ...SETTINGS,
      OPENSEARCH_JAVA_OPTS: JAVA_OPTIONS,
      DISABLE_INSTALL_DEMO_CONFIG: 'true',
      DISABLE_SECURITY_PLUGIN: 'true',
    },
  }),
  async ping(address) {
    const response = await fetch(new URL('/_cluster/health?wait_for_status=yellow', address.replace(/^\w+\+/, '')));
    if (!response.ok) throw new Error(await response.text());
  },
};
