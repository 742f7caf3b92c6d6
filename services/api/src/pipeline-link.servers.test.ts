import { join } from 'node:path';
import { inventedCorpus } from '@keytruss/core/testing';
import { folderWith } from '@keytruss/formats/testing';
import { loadModel } from '@keytruss/pipeline';
import { expect, inject, it, onTestFinished } from 'vitest';
import { postgres } from '../../../infra/servers/postgres.ts';
import { killServer, restartServer } from '../../../infra/servers/servers.ts';
import { startApi } from '../../../infra/testing/api-server.ts';
import { launchBrowser } from '../../../infra/testing/browser.ts';
import { until } from '../../../infra/testing/processes.ts';
import { usePipeline } from '../../../infra/testing/use-pipeline.ts';

it('follows the active model and shows the pipeline, through an outage', async () => {
  const pipeline = await usePipeline();
  pipeline.start('all');
  const server = await startApi([], pipeline.env);
  onTestFinished(() => server.stop());
  const modelInUse = async () => (await server.post('/v1/extract', { text: 'Gout' })).body.model;
  expect(await modelInUse()).toBe((await loadModel()).id);

  const documents = inventedCorpus(300);
  const folder = folderWith({ 'a.jsonl': documents.map((one) => JSON.stringify(one)).join('\n') });
  const file = join(folder, 'a.model');
  await pipeline.keytruss(['train', join(folder, 'a.jsonl'), '--out', file]);
  await pipeline.keytruss(['models', 'import', file, '--promote']);
  const { id } = await loadModel(file);
  await until('the promoted model', async () => (await modelInUse()) === id);

  await pipeline.produce([...documents.slice(0, 5), 'bad\t<img src=x>']);
  await pipeline.idle();
  const report = await (await fetch(`${server.url}/v1/pipeline`)).json();
  expect(report).toMatchObject({ written: { documents: 6, keywords: 5 }, lag: { ingest: 0 }, deadLetters: 1 });

  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(server.url);
  await page.getByRole('link', { name: 'Pipeline' }).click();
  await page.getByRole('img', { name: 'Throughput' }).waitFor();
  expect(await page.locator('.letters').textContent()).toContain('<img src=x>');
  expect(await page.getByRole('row', { name: 'active' }).textContent()).toContain(id.slice(0, 8));

  const database = inject('servers').find(({ name }) => name === postgres.name);
  await killServer(database);
  try {
    expect((await fetch(`${server.url}/v1/pipeline`)).status).toBe(503);
    await page.getByRole('alert').waitFor();
    expect(await modelInUse()).toBe(id);
  } finally {
    await restartServer(postgres, database);
  }
  await page.getByRole('alert').waitFor({ state: 'detached' });
  expect(await server.stop()).toBe(0);
});
