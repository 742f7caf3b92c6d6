import { CountTable } from '../model/count-table.ts';
import { AS_LABEL, DOCUMENTS, evidenceOf, TABLE_SHAPES, type TableName } from '../model/tables.ts';
import { scan } from '../text/scanner.ts';
import { type Corpus, trainingBatches, trainingVocabulary } from './corpus.ts';
import { Counter } from './counter.ts';
import { TALLIES } from './tally.ts';
import type { TrainingSettings } from './training-options.ts';

/** One pass over a corpus, which can run in any process: counting the keys of one table whose hash is in a range. */
export interface CountJob {
  table: TableName;
  from: number;
  to: number;
  /** The least evidence for which a row is kept. */
  threshold: number;
  settings: TrainingSettings;
  /** The rows of the tables that this one depends on. */
  words: Int32Array;
  pairs: Int32Array;
}

export interface Counted {
  rows: Int32Array;
  /** The end of the range that was counted: short of the job's, if that did not fit in memory. */
  to: number;
  /** Above the job's, if more rows reached that than a model may hold. */
  threshold: number;
}

const MAX_COUNTER_BYTES = 256 * 1024 * 1024;

/** Keeps a model of any corpus under about 150 MB, besides 30 bytes a document for `seen`. */
const MAX_ROWS: Record<TableName, number> = {
  words: 1_000_000,
  endings: Number.POSITIVE_INFINITY,
  phrases: 2_000_000,
  pairs: 4_000_000,
  graphlets: 1_000_000,
  seen: Number.POSITIVE_INFINITY,
};

/** The evidence of the row whose counts start at `at`. */
export function evidenceAt(table: TableName, cells: Int32Array, at: number): number {
  return evidenceOf(table, cells[at + DOCUMENTS], cells[at + AS_LABEL]);
}

/** The least threshold, from `threshold` up, that no more of these rows reach than a model may hold. */
export function affordableThreshold(table: TableName, evidence: readonly number[], threshold: number): number {
  if (evidence.length <= MAX_ROWS[table]) return threshold;
  return Math.max(threshold, Int32Array.from(evidence).sort()[evidence.length - MAX_ROWS[table] - 1] + 1);
}

export async function countShard(
  corpus: Corpus,
  job: CountJob,
  maxBytes: number = MAX_COUNTER_BYTES,
): Promise<Counted> {
  const { table, settings } = job;
  const counter = new Counter(TABLE_SHAPES[table], job.from, job.to, maxBytes);
  const words = new CountTable(TABLE_SHAPES.words, job.words);
  const context = { hubs: settings.hubs, words, pairs: new CountTable(TABLE_SHAPES.pairs, job.pairs) };
  const vocabulary = trainingVocabulary(settings);
  for await (const batch of trainingBatches(corpus, settings)) {
    vocabulary.useWords(words);
    for (const document of batch) TALLIES[table](counter, scan(document, vocabulary), document, context);
  }

  const evidence: number[] = [];
  counter.forEach((at) => {
    if (evidenceAt(table, counter.cells, at) >= job.threshold) evidence.push(evidenceAt(table, counter.cells, at));
  });
  const threshold = affordableThreshold(table, evidence, job.threshold);
  return { rows: counter.rows((at) => evidenceAt(table, counter.cells, at) >= threshold), to: counter.to, threshold };
}
