import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { article, articleSet, folderWith } from '@keytruss/formats/testing';
import { beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { startApi } from '../../../infra/testing/api-server.ts';
import { launchBrowser } from '../../../infra/testing/browser.ts';
import { runKeytruss } from '../../../infra/testing/processes.ts';

const TEXT = 'Gout flares fell on allopurinol. Allopurinol cut gout admissions, and uric acid fell with gout flares.';
const HOSTILE = `</script><!--<script>document.title='run'</script><img src=x onerror="document.title='run'"> $& &amp; 😀 ${'w'.repeat(300)}`;

let browser;
let server;
beforeAll(async () => {
  [browser, server] = await Promise.all([launchBrowser(), startApi(['--threads', '1'])]);
  return () => Promise.all([browser.close(), server.stop()]);
}, 600_000);

/** The test fails if the page throws, breaks its own policy, or asks for anything elsewhere. */
async function open(url, options = {}) {
  const page = await browser.newPage(options);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
  page.on('request', (request) => request.url().startsWith(url) || faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

const textsOf = (page, selector) => page.locator(selector).allTextContents();
const shows = (page, selector, texts) =>
  vi.waitFor(async () => expect(await textsOf(page, selector)).toEqual(texts), 20_000);

it('shows the keywords of pasted text, and follows the options', async () => {
  const page = await open(server.url);
  const keywordsWith = async (options) =>
    (await server.post('/v1/extract', { text: TEXT, options })).body.keywords.map(({ text }) => text);
  await page.getByRole('textbox', { name: 'Text' }).fill(TEXT);
  await shows(page, '.ranking bdi', await keywordsWith({}));
  await page.getByRole('combobox', { name: 'Method' }).selectOption('inf');
  await page.getByRole('combobox', { name: 'Unit' }).selectOption('word');
  await page.getByRole('slider', { name: 'Window' }).fill('2');
  await shows(page, '.ranking bdi', await keywordsWith({ method: 'inf', unit: 'word', window: 2 }));
  await shows(page, '.chart-mark', [expect.stringMatching(/^inf cuts at \d/)]);
});

it('steps through keywords and peels the graph by keyboard', async () => {
  const page = await open(server.url);
  await page.getByRole('radio').first().press('ArrowDown');
  const [, second] = await textsOf(page, '.ranking bdi');
  await shows(page, '.reasons h2', [`Why “${second}”`]);
  expect(await textsOf(page, '.prose mark.chosen')).toContain(second);
  expect(await page.locator('.features li').count()).toBeGreaterThan(0);

  await page.getByRole('slider', { name: 'Peel' }).press('End');
  await page.locator('.node.peeled').first().waitFor();
  const kept = await page.locator('.node:not(.peeled)').count();
  await shows(page, '.peel output', [expect.stringContaining(`: ${kept} of`)]);
});

it("steps through a dropped PubMed file, with its authors' keywords", async () => {
  const keywords = '<KeywordList Owner="NOTNLM"><Keyword>podagra</Keyword></KeywordList>';
  const xml = articleSet(article(11, 'Uric acid'), article(12, 'Gout flares', '', keywords));
  const page = await open(server.url);
  await page.locator('.prose').waitFor();
  const dataTransfer = await page.evaluateHandle((content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([content], 'set.xml'));
    return transfer;
  }, xml);
  await page.dispatchEvent('main', 'drop', { dataTransfer });
  await shows(page, '.prose h3', ['Uric acid']);
  await page.getByRole('button', { name: 'Next record' }).press('Enter');
  await shows(page, '.chips li', ['podagra']);

  await page.setInputFiles('[type=file]', {
    name: 'a.pdf',
    mimeType: 'application/pdf',
    buffer: Buffer.from('%PDF-1'),
  });
  await shows(page, '[role=alert]', [expect.stringContaining('this is a PDF')]);
});

it.each(['served', 'saved'])('keeps hostile text as text on a %s page, within a narrow screen', async (kind) => {
  const document = { id: HOSTILE, title: HOSTILE, text: `${TEXT} ${HOSTILE}`, keywords: [HOSTILE] };
  const folder = folderWith({ 'a.jsonl': `${JSON.stringify(document)}\n{"id": "empty", "text": ""}\n` });
  const [input, out] = [join(folder, 'a.jsonl'), join(folder, 'a.html')];
  if (kind === 'saved') await runKeytruss(['explain', input, '--out', out], {});
  const url = kind === 'saved' ? pathToFileURL(out).href : server.url;
  const page = await open(url, { viewport: { width: 340, height: 700 }, colorScheme: 'dark' });
  if (kind === 'served') await page.setInputFiles('[type=file]', input);

  await shows(page, '.prose > *', [document.title, document.text]);
  await shows(page, '.chips li', [HOSTILE]);
  expect([await page.title(), await page.locator('img, main script').count()]).toEqual(['Keytruss', 0]);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(340);
  await page.getByRole('button', { name: 'Next record' }).click();
  await shows(page, '.keywords p', ['None found.']);
});

it('asks for the token of a server that has one', async () => {
  const guarded = await startApi(['--threads', '1'], { KEYTRUSS_TOKEN: 'sesame' });
  onTestFinished(() => guarded.stop());
  const page = await open(guarded.url);
  await page.getByLabel('needs its token').fill('sesame');
  await page.keyboard.press('Enter');
  await shows(page, '.text h2', ['Text']);
});
