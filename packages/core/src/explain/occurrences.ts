import type { Keyword } from '../records.ts';
import { type ScannedText, SLASH } from '../text/scanned-text.ts';
import type { Span } from './explanation.ts';

/** The first and last token of a phrase. */
export type Run = [first: number, last: number];

export function keyAt({ vocabulary, forms }: ScannedText, token: number): string {
  return vocabulary.keys[forms[token]];
}

/** For each keyword, the runs of tokens that spell it in any variant, in the order of the text. */
export function findRuns(text: ScannedText, keywords: readonly Keyword[]): Run[][] {
  const runs = new Map<string, Run[]>(keywords.map(({ key }) => [key, []]));
  const longest = keywords.reduce((most, { key }) => Math.max(most, key.length), 0);
  for (let first = 0; first < text.tokenCount; first++) {
    let key = keyAt(text, first);
    for (let last = first; key.length <= longest; key += ` ${keyAt(text, last)}`) {
      runs.get(key)?.push([first, last]);
      if (text.gaps[++last] > SLASH) break;
    }
  }
  return keywords.map(({ key }) => runs.get(key) ?? []);
}

export function spanOf({ starts, ends, titleTokenCount, textOffset }: ScannedText, [first, last]: Run): Span {
  if (last < titleTokenCount) return { field: 'title', start: starts[first], end: ends[last] };
  return { field: 'text', start: starts[first] - textOffset, end: ends[last] - textOffset };
}
