import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { inventedCorpus } from '@keytruss/core/testing';
import { packageFile } from '@keytruss/pipeline';
import { afterAll, beforeAll, describe, expect, inject, it, onTestFinished } from 'vitest';
import { isolatedEnvironment } from '../infra/servers/isolation.ts';
import { query } from '../infra/servers/postgres.ts';
import { startApi } from '../infra/testing/api-server.ts';
import { runProgram, startService, until } from '../infra/testing/processes.ts';

const ROOT = packageFile('.');
const INSTALL_TIMEOUT_MS = 600_000;
const scratch = mkdtempSync(join(tmpdir(), 'keytruss-package-'));
const source = join(scratch, 'source');

/** As in a user's shell: without the variables and the tools that `npm test` adds. */
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|KEYTRUSS_|GIT_)/.test(name))),
  PATH: process.env.PATH.split(':')
    .filter((folder) => !folder.includes('node_modules'))
    .join(':'),
};
const run = async (cwd, program, ...args) =>
  (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 28 })).stdout;

// A copy of the working tree, since packing builds anew the dist/ that other tests are using.
beforeAll(async () => {
  const files = (await run(ROOT, 'git', 'ls-files', '-co', '--exclude-standard')).trim().split('\n');
  for (const file of files) if (existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(source, file));
  await run(source, 'git', 'init');
  await run(source, 'git', 'add', '.');
  await run(source, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-m', 'Copy');
}, 60_000);
afterAll(() => rmSync(scratch, { recursive: true }), 60_000);

const SPECS = {
  async 'a packed tarball'() {
    symlinkSync(join(ROOT, 'node_modules'), join(source, 'node_modules'));
    return join(source, (await run(source, 'npm', 'pack', '--silent')).trim());
  },
  'a git URL': async () => `git+file://${source}`,
};

const PROGRAM = `
  import { createExtractor, graphOfWords, type Keyword } from 'keytruss';
  const keywords: Keyword[] = (await createExtractor({ top: 1 })).extract('Gout').keywords;
  // @ts-expect-error: there is no such method.
  await createExtractor({ method: 'best' }).catch(() => {});
  console.log(keywords[0].text, graphOfWords('Gout').order);
`;
const CLIENTS = ['kafkajs', 'bullmq', 'ioredis', 'pg', 'drizzle-orm'];

describe.each(Object.keys(SPECS))('installed from %s', (kind) => {
  const folder = join(scratch, kind);
  const cli = join(folder, 'node_modules/.bin/keytruss');
  const installed = (path) => join(folder, 'node_modules/keytruss', path);

  beforeAll(async () => {
    mkdirSync(folder);
    writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
    await run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', await SPECS[kind]());
  }, INSTALL_TIMEOUT_MS);

  it('trains, and extracts with that model on its workers', async () => {
    const lines = (count) => inventedCorpus(count).map((document) => JSON.stringify(document));
    writeFileSync(join(folder, 'small.jsonl'), lines(200).join('\n'));
    writeFileSync(join(folder, 'large.jsonl'), lines(7000).join('\n'));
    await run(folder, cli, 'train', 'small.jsonl', '--out', 'a.model');
    const results = await run(folder, cli, 'extract', 'large.jsonl', '--model', 'a.model', '--threads', '2');
    expect(results.match(/"method":"ranker"/g)).toHaveLength(7000);
  });

  it('serves the API and the page', async () => {
    const server = await startApi(['--threads', '1'], {}, cli);
    onTestFinished(() => server.stop());
    expect((await server.post('/v1/explain', { text: 'Gout' })).body.keywords).toMatchObject([{ text: 'Gout' }]);
    expect(await (await fetch(server.url)).text()).toContain('Graph of words');
  });

  it('migrates an empty database, and runs the pipeline', async () => {
    const pipeline = { ...(await isolatedEnvironment(inject('servers'))), KEYTRUSS_THREADS: '1' };
    const keytruss = (args, input) => runProgram(cli, args, pipeline, input);
    expect(await keytruss(['publish', '-'], '{"id": "1", "text": "Gout"}\n')).toMatchObject({ status: 0 });
    const service = startService('all', pipeline, cli);
    onTestFinished(() => service.stop('SIGKILL'));
    await until('an idle pipeline', async () => (await keytruss(['status', '--json'])).stdout.includes('"idle":true'));
    const published = await query(pipeline.KEYTRUSS_DATABASE_URL, 'select id, keys from keytruss.published');
    expect(published).toEqual([{ id: '1', keys: 'gout' }]);
  });

  it('gives notice of every package that is inlined', () => {
    const notices = readFileSync(installed('THIRD-PARTY-NOTICES.md'), 'utf8');
    const inlined = readFileSync(installed('dist/THIRD-PARTY-LICENSES.txt'), 'utf8').match(/(?<=^==== )\S+/gm);
    expect(inlined.filter((name) => !notices.includes(name))).toEqual([]);
  });

  it("type-checks, and imports without the servers' clients", async () => {
    writeFileSync(join(folder, 'main.ts'), PROGRAM);
    await run(folder, join(ROOT, 'node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', 'main.ts');
    for (const client of CLIENTS) rmSync(join(folder, 'node_modules', client), { recursive: true });
    expect(await run(folder, process.execPath, 'main.js')).toBe('Gout 1\n');
  });
});
