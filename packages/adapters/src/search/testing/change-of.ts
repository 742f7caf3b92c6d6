import type { KeywordDocument } from '@keytruss/core';
import type { SearchChange } from '@keytruss/pipeline';

/** For tests: a document whose keywords are the comma-separated parts of its text. */
export function changeOf(
  id: string,
  text: string,
  rest: Partial<KeywordDocument> & { revision?: number } = {},
): SearchChange {
  const { revision, ...fields } = rest;
  const keywords = text.split(', ').map((phrase, position) => {
    const start = text.indexOf(phrase);
    const place = { field: 'text' as const, start, end: start + phrase.length };
    return { text: phrase, key: phrase.toLowerCase(), score: 1 / (position + 1), ...place };
  });
  return { document: { id, text, ...fields }, result: { id, keywords, method: 'ranker', model: 'm1' }, revision };
}
