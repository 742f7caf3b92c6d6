import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { LabelledDocument } from '@keytruss/core/learning';
import { readSet } from './data.ts';

/** Words in fewer documents are respelled. */
const RARE_BELOW = 200;
const WORDS = /\p{L}{3,}/gu;

/**
 * Any number of different abstracts: `medline.train`, and then copies of it, each with its own spelling of the rarer
 * words. Plain copies would find every word cached, and make every graphlet frequent.
 */
export function* variedAbstracts(count: number): Generator<LabelledDocument> {
  const documents = readSet('medline.train');
  const documentCounts = new Map<string, number>();
  for (const { title, text } of documents) {
    for (const word of new Set(`${title} ${text}`.toLowerCase().match(WORDS)))
      documentCounts.set(word, (documentCounts.get(word) ?? 0) + 1);
  }
  for (let index = 0; index < count; index++) {
    const copy = Math.floor(index / documents.length);
    const mark = copy === 0 ? '' : lettersOf(copy);
    const respell = (text = ''): string =>
      text.replace(WORDS, (word) =>
        (documentCounts.get(word.toLowerCase()) ?? 0) < RARE_BELOW ? `${word[0]}${mark}${word.slice(1)}` : word,
      );
    const { title, text, keywords } = documents[index % documents.length];
    yield {
      id: String(30_000_000 + index),
      title: respell(title),
      text: respell(text),
      keywords: keywords.map((keyword) => respell(keyword)),
    };
  }
}

/** A number in base 26, written in letters alone. */
export function lettersOf(value: number): string {
  return value.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[Number(digit)]);
}

export async function writeVariedAbstracts(path: string, count: number): Promise<void> {
  function* lines(): Generator<string> {
    for (const document of variedAbstracts(count)) yield `${JSON.stringify(document)}\n`;
  }
  await pipeline(lines, createWriteStream(path));
}
