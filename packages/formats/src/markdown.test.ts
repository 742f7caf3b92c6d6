import { expect, it } from 'vitest';
import { readContent } from './testing/samples.ts';

const SOURCE = `---
layout: post
---
# Wild yeast

A [sourdough starter](https://example.org/hidden-path "hover title") holds <span class="note">lactic acid</span>
bacteria&nbsp;and ![rye flour][picture], as <https://example.org/auto> tells of \`levain\`.

<div align="center">
  Crumb &amp; crust <!-- remark --><script>track()</script>
</div>

\`\`\`bibtex
@article{key,
\`\`\`

[picture]: images/loaf.png
`;
const PROSE = 'Wild yeast A sourdough starter holds lactic acid bacteria and rye flour as tells of levain Crumb crust';

it.each(['\n', '\r\n', '\r'])('keeps only the prose, at its offsets in the file: %j', async (ending) => {
  const source = SOURCE.replaceAll('\n', ending);
  const [{ text }] = (await readContent(source, {}, 'note.md')).records;
  const words = [...text.matchAll(/\w+/g)];
  expect(words.join(' ')).toBe(PROSE);
  expect(words.map(({ 0: word, index }) => source.slice(index, index + word.length)).join(' ')).toBe(PROSE);
  expect(text).toMatch(/holds \| +lactic acid\|/);
});

it('takes prose between two rules for prose', async () => {
  const text = '---\nWild yeast raises bread.\n\n---\n';
  expect((await readContent(text, {}, 'note.md')).records).toMatchObject([{ text }]);
});
