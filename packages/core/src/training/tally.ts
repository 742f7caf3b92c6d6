import { forEachGraphlet } from '../graphlets/enumerate.ts';
import { buildNeighbourGraph, pairKeysOf } from '../graphlets/neighbour-graph.ts';
import type { CountTable } from '../model/count-table.ts';
import { AS_KEYWORD, AS_LABEL, DOCUMENTS, RARE_BELOW, TABLE_SHAPES, type TableName } from '../model/tables.ts';
import { findCandidates } from '../ranker/candidates.ts';
import { endingOf, type ScannedText, wordIdOf } from '../text/scanned-text.ts';
import { KEY_B, ROW_LENGTH, TERM_A } from '../text/vocabulary.ts';
import { fingerprintsOf, type LabelledDocument } from './corpus.ts';
import type { Counter } from './counter.ts';
import { keywordTerms, labelsOf } from './labels.ts';

export interface TallyContext {
  hubs: boolean;
  words: CountTable;
  pairs: CountTable;
}

/** Adds one labelled document to the counts of a table. */
type Tally = (counter: Counter, text: ScannedText, document: LabelledDocument, context: TallyContext) => void;

function addDocument(counter: Counter, counts: number, asKeyword: number): void {
  if (counts < 0) return;
  counter.cells[counts + DOCUMENTS]++;
  counter.cells[counts + AS_KEYWORD] += asKeyword;
}

export const TALLIES: Record<TableName, Tally> = {
  words(counter, text, { keywords }) {
    const { countLength } = TABLE_SHAPES.words;
    const { wordCounts } = labelsOf(text, findCandidates(text), keywords);
    const { rows } = text.vocabulary;
    for (let term = 0; term < text.termCount; term++) {
      const row = text.termForms[term] * ROW_LENGTH;
      const counts = counter.countsOf(rows[row + TERM_A], rows[row + KEY_B]);
      for (let column = 0; counts >= 0 && column < countLength; column++) {
        counter.cells[counts + column] += wordCounts[term * countLength + column];
      }
    }
  },

  endings(counter, text, { keywords }, { words }) {
    const marks = keywordTerms(text, keywords);
    for (let term = 0; term < text.termCount; term++) {
      const id = wordIdOf(text, term);
      if (id >= 0 && words.count(id, DOCUMENTS) >= RARE_BELOW) continue;
      addDocument(counter, counter.countsOf(endingOf(text, term), 0), marks[term]);
    }
  },

  phrases(counter, text, { keywords }) {
    const candidates = findCandidates(text);
    const { hashes, ofCandidate } = labelsOf(text, candidates, keywords);
    const { count, hashes: keys } = candidates.phrases;
    for (let phrase = 0; phrase < count; phrase++) {
      addDocument(counter, counter.countsOf(keys[2 * phrase], keys[2 * phrase + 1]), ofCandidate[phrase]);
    }
    for (const { a, b } of hashes) {
      const counts = counter.countsOf(a, b);
      if (counts >= 0) counter.cells[counts + AS_LABEL]++;
    }
  },

  pairs(counter, text, _document, { hubs }) {
    const graph = buildNeighbourGraph(text, hubs);
    const keys = pairKeysOf(graph);
    for (let at = 0; at < 2 * graph.edgeCount; at += 2) {
      const counts = keys[at] < 0 ? -1 : counter.countsOf(keys[at], keys[at + 1]);
      if (counts >= 0) counter.cells[counts + DOCUMENTS]++;
    }
  },

  // A document has each word as one vertex, so it has each graphlet once at most.
  graphlets(counter, text, { keywords }, { hubs, pairs }) {
    const marks = keywordTerms(text, keywords);
    forEachGraphlet(buildNeighbourGraph(text, hubs), pairs, (pivot, k0, k1, k2, k3) => {
      addDocument(counter, counter.countsOf(k0, k1, k2, k3), marks[pivot]);
    });
  },

  seen(counter, _text, document) {
    for (const [a, b] of fingerprintsOf(document)) {
      const counts = counter.countsOf(a, b);
      if (counts >= 0) counter.cells[counts + DOCUMENTS]++;
    }
  },
};
