import { porterStem } from '../text/english-stem.ts';

/** NFKC, lower case, no possessive, split on anything but letters and digits, Porter stems. In order, each once. */
export function normalisePhrases(phrases: readonly string[]): string[] {
  const normalised = phrases.map((phrase) => {
    const plain = phrase
      .normalize('NFKC')
      .toLowerCase()
      .replace(/['’]s\b/g, '');
    return (plain.match(/[\p{L}\p{N}]+/gu) ?? []).map(porterStem).join(' ');
  });
  return [...new Set(normalised)].filter((phrase) => phrase !== '');
}

/** Split on spaces, without one-character tokens, Porter stems. Stop words stay. Tixier et al. 2016, §6.3. */
export function normaliseWords(phrases: readonly string[]): string[] {
  const words = phrases.flatMap((phrase) => phrase.toLowerCase().split(/\s+/));
  return [...new Set(words.filter((word) => word.length > 1).map(porterStem))];
}

export interface Accuracy {
  precision: number;
  recall: number;
  f1: number;
}

export function countHits(found: readonly string[], gold: readonly string[]): number {
  const wanted = new Set(gold);
  return found.filter((item) => wanted.has(item)).length;
}

/** The accuracy of one normalised list. With `k`, of its first k items, where a shorter list still counts as k. */
export function accuracyOf(found: readonly string[], gold: readonly string[], k: number = found.length): Accuracy {
  const hits = countHits(found.slice(0, k), gold);
  if (hits === 0) return { precision: 0, recall: 0, f1: 0 };
  return { precision: hits / k, recall: hits / gold.length, f1: (2 * hits) / (k + gold.length) };
}
