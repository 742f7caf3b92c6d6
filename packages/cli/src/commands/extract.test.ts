import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { article, articleSet, folderWith } from '@keytruss/formats/testing';
import { packageFile } from '@keytruss/pipeline';
import { describe, expect, it, vi } from 'vitest';

const CLI = packageFile('dist/cli.js');
const TEXT = 'Gout flares fell on allopurinol. Allopurinol cut gout admissions, and uric acid fell with gout flares.';
const line = (id) => `${JSON.stringify({ id, text: TEXT })}\n`;
const lines = (count) => Array.from({ length: count }, (_, id) => line(id)).join('');
const parsed = (text) =>
  text
    .trim()
    .split('\n')
    .map((json) => JSON.parse(json));
const extract = (cwd, args, options = {}) =>
  spawnSync(process.execPath, [CLI, 'extract', ...args], { cwd, encoding: 'utf8', maxBuffer: 2 ** 28, ...options });

it('takes options from flags, files and, where no flag says otherwise, the environment', () => {
  const folder = folderWith({ 'stop.txt': '# drugs\r\nallopurinol\r\n' });
  const env = {
    ...process.env,
    KEYTRUSS_TOP: '2',
    KEYTRUSS_METHOD: 'textrank',
    KEYTRUSS_WINDOW: '',
    KEYTRUSS_TO: 'index',
  };
  const { status, stdout } = extract(folder, ['--stop-words', 'stop.txt', '--out', '-'], { input: TEXT, env });
  expect(status).toBe(0);
  expect(parsed(stdout)).toMatchObject([{ method: 'textrank', keywords: [{}, {}] }]);
  expect(stdout).not.toMatch(/allopurinol/i);
});

it.each([
  [['--metod', 'dens'], 2, /Did you mean --method/],
  [['--top', '0'], 2, /top must be/],
  [['--checkpoint', 'c'], 2, /needs --out or --to/],
  [['a.jsonl', '--out', './a.jsonl'], 2, /would be overwritten/],
  [['.', '--out', 'a.jsonl'], 2, /would be overwritten/],
  [['a.jsonl', '--out', 'a.XLSX'], 2, /no workbooks; name a .csv/],
  [['a.jsonl', '--out', '.'], 2, /it is a folder/],
  [['a.jsonl', '--rejects', 'missing/r'], 2, /there is no folder missing/],
  [['--stop-words', 'missing'], 2, /list missing: no such file or folder$/m],
  [['a.jsonl', '--model', '.'], 1, /model .: it is a folder$/m],
  [['missing.txt', '--out', 'a.jsonl'], 1, /missing.txt: no such file/],
])('fails on %j with one line, and harms no file', (args, status, message) => {
  const folder = folderWith({ 'a.jsonl': line(1) });
  const run = extract(folder, args);
  expect(run).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(message) });
  expect(run.stderr.trim()).not.toContain('\n');
  expect(readFileSync(join(folder, 'a.jsonl'), 'utf8')).toBe(line(1));
});

it('does not overwrite the file that is its standard input', () => {
  const path = join(folderWith({ 'a.jsonl': line(1) }), 'a.jsonl');
  const stdin = openSync(path, 'r');
  expect(extract('.', ['--out', path], { stdio: [stdin] }).stderr).toMatch(/would be overwritten/);
  closeSync(stdin);
});

it('does not read back what it writes to a file in its input folder', () => {
  const folder = folderWith({ 'a.jsonl': line(1), 'b.jsonl': '{"keywords":[],"method":"ranker","model":"none"}\n' });
  const stdout = openSync(join(folder, 'b.jsonl'), 'a');
  expect(extract(folder, ['.'], { stdio: ['ignore', stdout] }).stderr).toMatch(/^1 read/);
  closeSync(stdout);
});

it('lists rejected records, counts them, and exits with 3', () => {
  const folder = folderWith({ 'a.jsonl': `${line(1)}{\n{"id":2,"title":"Gout"}\n{"id":1,"deleted":true}` });
  const { status, stderr } = extract(folder, ['a.jsonl', '--rejects', 'rejects']);
  expect(status).toBe(3);
  expect(stderr).toMatch(/4 read, 2 written, 1 deleted, 1 rejected.*1 had a title only/);
  expect(parsed(readFileSync(join(folder, 'rejects'), 'utf8'))).toMatchObject([{ path: 'a.jsonl', line: 2 }]);
});

it.each([[[]], [['--max-record-bytes', '9000000']]])('refuses a text over 2 MB by name, and goes on: %j', (args) => {
  const folder = folderWith({ 'a.jsonl': `${JSON.stringify({ id: 'big', text: TEXT.repeat(30_000) })}\n${line(2)}` });
  const { status, stdout, stderr } = extract(folder, ['a.jsonl', ...args]);
  expect(status).toBe(3);
  expect(stderr).toMatch(/big is .*limit/);
  expect(parsed(stdout)).toMatchObject([{ id: '2' }]);
});

it('keeps ids as text in a spreadsheet and on a terminal', () => {
  const folder = folderWith({ 'a.jsonl': line('=1+"2"') + line('\x1b[2J') });
  expect(extract(folder, ['a.jsonl', '--output-format', 'csv']).stdout).toContain(`\r\n"'=1+""2""","`);
  expect(extract(folder, ['a.jsonl', '--output-format', 'table']).stdout).not.toContain('\x1b');
});

it('answers a pipe line by line, and ends quietly when its reader leaves', async () => {
  const child = spawn(process.execPath, [CLI, 'extract']);
  const errors = child.stderr.toArray();
  child.stdin.write(line(1));
  await once(child.stdout, 'data');
  child.stdout.destroy();
  child.stdin.write(line(2));
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(await errors).toEqual([]);
});

describe('--checkpoint', () => {
  const ARGS = ['in', '--out', 'out.jsonl', '--checkpoint', 'state'];
  const nlm = (...pmids) => gzipSync(articleSet(...pmids.map((pmid) => article(pmid, 'Gout flares'))));
  const output = (folder) => readFileSync(join(folder, 'out.jsonl'), 'utf8');
  const ids = (folder) => parsed(output(folder)).map(({ id }) => Number(id));

  it('is locked while in use, and goes on after kill -9 with nothing lost or doubled', async () => {
    const folder = folderWith({ 'in/a.jsonl': lines(10), 'in/b.jsonl': lines(120_000) });
    const state = join(folder, 'state');
    const child = spawn(process.execPath, [CLI, 'extract', ...ARGS, '--threads', '1'], { cwd: folder });
    await vi.waitUntil(() => existsSync(state) && readFileSync(state, 'utf8').includes('partial'), { timeout: 30_000 });
    child.kill('SIGSTOP');
    const second = extract(folder, ARGS);
    child.kill('SIGKILL');
    expect(await once(child, 'exit')).toEqual([null, 'SIGKILL']);
    expect(second).toMatchObject({ status: 1, stderr: expect.stringContaining('locked') });

    const { status, stderr } = extract(folder, ARGS);
    expect(status).toBe(0);
    expect(Number(/([\d,]+) read/.exec(stderr)[1].replace(',', ''))).toBeLessThan(120_000);
    expect(ids(folder).join()).toBe([...Array(10).keys(), ...Array(120_000).keys()].join());
  });

  it('does only new files, and does a damaged one again once it is mended', () => {
    const folder = folderWith({ 'in/pubmed26n0001.xml.gz': nlm(1) });
    expect(extract(folder, ARGS).status).toBe(0);
    writeFileSync(join(folder, 'in/pubmed26n0002.xml.gz'), nlm(2, 3).subarray(0, -4));
    writeFileSync(join(folder, 'in/pubmed26n0003.xml.gz'), nlm(4));
    expect(extract(folder, ARGS)).toMatchObject({ status: 1, stderr: expect.stringMatching(/n0002.*cut off/) });
    expect(ids(folder)).toEqual([1, 2, 3]);
    writeFileSync(join(folder, 'in/pubmed26n0002.xml.gz'), nlm(2, 3));
    expect(extract(folder, ARGS).stderr).toMatch(/3 read/);
    expect(extract(folder, ARGS).stderr).toMatch(/0 read/);
    expect(ids(folder)).toEqual([1, 2, 3, 4]);
  });

  it.each([
    ['other options', {}, ['--top', '3'], /made with top none, not 3/],
    ['another destination', {}, ['--out', 'other.jsonl'], /made with destination/],
    ['a changed file', { 'in/pubmed26n0002.xml.gz': nlm(9) }, [], /has changed/],
    ['an older file', { 'in/pubmed26n0001.xml.gz': nlm(9) }, [], /is older/],
    ['a replaced output', { 'out.jsonl': lines(9) }, [], /not as the checkpoint left it/],
  ])('refuses %s', (_, changes, args, message) => {
    const folder = folderWith({ 'in/pubmed26n0002.xml.gz': nlm(1) });
    extract(folder, ARGS);
    for (const [name, content] of Object.entries(changes)) writeFileSync(join(folder, name), content);
    const before = output(folder);
    expect(extract(folder, [...ARGS, ...args])).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
    expect(output(folder)).toBe(before);
  });

  it('refuses a gap after its last file, even when that file is gone', () => {
    const folder = folderWith({ 'in/pubmed26n0001.xml.gz': nlm(1) });
    extract(folder, ARGS);
    rmSync(join(folder, 'in/pubmed26n0001.xml.gz'));
    writeFileSync(join(folder, 'in/pubmed26n0003.xml.gz'), nlm(3));
    expect(extract(folder, ARGS)).toMatchObject({ status: 1, stderr: expect.stringContaining('n0002 is missing') });
  });
});
