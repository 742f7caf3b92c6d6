import type { KeywordDocument } from '@keytruss/core';
import { toString as textOf } from 'nlcst-to-string';
import { retext } from 'retext';
import retextKeywords from 'retext-keywords';
import retextPos from 'retext-pos';

const processor = retext().use(retextPos).use(retextKeywords, { maximum: 10 }).freeze();

export function extract({ title, text }: KeywordDocument): string[] {
  const { keyphrases = [] } = processor.processSync(`${title}\n\n${text}`).data;
  return keyphrases.slice(0, 10).map(({ matches }) => textOf(matches[0].nodes));
}
