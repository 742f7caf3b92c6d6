import { createRequire } from 'node:module';
import type { KeywordDocument } from '@keytruss/core';
import { UndirectedGraph } from 'graphology';

const require = createRequire(import.meta.url);
const natural: {
  WordTokenizer: new () => { tokenize(text: string): string[] };
  PorterStemmer: { stem(word: string): string };
  stopwords: string[];
} = require('natural');
const cores: { coreNumber(graph: UndirectedGraph): Record<string, number> } = require('graphology-cores');
// In place of natural's Brill tagger, which is under the GPL. A look-up is quicker, which favours this baseline.
const tags: Record<string, string[] | undefined> = require('wink-lexicon/src/lexicon.js');

const WINDOW = 11;
const tokenizer = new natural.WordTokenizer();
const stopWords = new Set(natural.stopwords);

/** The main core of the graph-of-words, with `natural` and `graphology` used as their documentation shows. */
export function extract({ title, text }: KeywordDocument): string[] {
  const stems = tokenizer
    .tokenize(`${title} ${text}`.toLowerCase())
    .filter((word) => !stopWords.has(word) && /^(NN|JJ)/.test(tags[word]?.[0] ?? 'NN'))
    .map((word) => natural.PorterStemmer.stem(word));
  const graph = new UndirectedGraph<object, { weight: number }>();
  for (const [position, stem] of stems.entries()) {
    for (const other of stems.slice(position + 1, position + WINDOW)) {
      if (other !== stem) graph.updateEdge(stem, other, ({ weight = 0 }) => ({ weight: weight + 1 }));
    }
  }
  const numbers = Object.entries(cores.coreNumber(graph));
  const main = Math.max(...numbers.map(([, number]) => number));
  return numbers.filter(([, number]) => number === main).map(([stem]) => stem);
}
