import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '@keytruss/formats/testing';
import { packageFile } from '@keytruss/pipeline';
import { expect, it } from 'vitest';
import { runKeytruss } from '../../../../infra/testing/processes.ts';

it('draws a line for each method, and leaves the figures as they are', async () => {
  const out = join(folderWith({}), 'windows.svg');
  const args = ['evaluate', packageFile('examples/abstracts.jsonl'), '--method', 'main,ranker', '--json'];
  const [plain, plotted] = await Promise.all([runKeytruss(args, {}), runKeytruss([...args, '--plot', out], {})]);
  expect(JSON.parse(plotted.stdout)).toEqual(JSON.parse(plain.stdout));
  const lines = [...readFileSync(out, 'utf8').matchAll(/<polyline points="(.*?)"/g)];
  const isFlat = lines.map(([, points]) => new Set(points.match(/,[\d.]+/g)).size === 1);
  expect(isFlat).toEqual([false, true]);
});
