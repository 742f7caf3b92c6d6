import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '@keytruss/formats/testing';
import { packageFile } from '@keytruss/pipeline';
import { UndirectedGraph } from 'graphology';
import gexf from 'graphology-gexf';
import { expect, it } from 'vitest';
import { runKeytruss } from '../../../../infra/testing/processes.ts';

const ABSTRACTS = packageFile('examples/abstracts.jsonl');

it('writes the graph of one document as GEXF', async () => {
  const out = join(folderWith({}), 'graph.gexf');
  expect((await runKeytruss(['explain', ABSTRACTS, '--id', 'gut-microbiota', '--out', out], {})).status).toBe(0);
  const graph = gexf.parse(UndirectedGraph, readFileSync(out, 'utf8'));
  expect(graph.getNodeAttributes('insulin')).toMatchObject({
    label: 'insulin',
    frequency: 4,
    truss: expect.any(Number),
  });
  expect(graph.getEdgeAttribute('gut', 'microbiota', 'weight')).toBeGreaterThanOrEqual(3);
});

it.each([
  [['--out', 'page.pdf'], 2, /must end in .html or .gexf/],
  [['--out', 'page.html', '--id', 'absent'], 1, /no document with the id absent/],
])('refuses %j', async (args, status, message) => {
  const finished = await runKeytruss(['explain', ABSTRACTS, ...args], {});
  expect(finished).toMatchObject({ status, stderr: expect.stringMatching(message) });
});
