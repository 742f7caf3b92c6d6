import { findProgram } from './programs.ts';
import type { ServerKind } from './server-kind.ts';

/** No secret: it is here so that tests go through authentication. */
const MASTER_KEY = 'keytruss-local-master-key';
const SETTINGS = { MEILI_MASTER_KEY: MASTER_KEY, MEILI_NO_ANALYTICS: 'true', MEILI_MAX_INDEXING_MEMORY: '512Mb' };

export const meilisearch: ServerKind = {
  name: 'meilisearch',
  variable: 'KEYTRUSS_SEARCH_URL',
  address: (port) => `meilisearch+http://:${MASTER_KEY}@127.0.0.1:${port}/keytruss`,
  native: async (port) => ({
    program: await findProgram('meilisearch', 'meilisearch'),
    args: ['--http-addr', `127.0.0.1:${port}`],
    env: SETTINGS,
  }),
  container: () => ({ image: 'getmeili/meilisearch:v1.5', port: 7700, env: SETTINGS }),
  async ping(address) {
    const response = await fetch(`http://${new URL(address).host}/health`);
    if (!response.ok) throw new Error(await response.text());
  },
};
