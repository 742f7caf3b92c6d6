import { expect, inject, it } from 'vitest';
import { isolatedEnvironment } from './isolation.ts';
import { postgres, query } from './postgres.ts';
import { killServer, restartServer } from './servers.ts';

const servers = inject('servers');

it('keeps the data of a server that is killed and restarted', async () => {
  const url = (await isolatedEnvironment(servers)).KEYTRUSS_DATABASE_URL;
  const server = servers.find(({ name }) => name === 'postgres');
  await query(url, 'create table kept as select 7 as value');
  await killServer(server);
  await expect(query(url, 'select 1')).rejects.toThrow();
  await restartServer(postgres, server);
  expect(await query(url, 'select value from kept')).toEqual([{ value: 7 }]);
});
