import type { CountTable, RowShape } from './count-table.ts';

/** The first count of every table: in how many documents the key occurs. */
export const DOCUMENTS = 0;
/** The second: in how many of those it is a keyword, or part of one. For a graphlet, its pivot. */
export const AS_KEYWORD = 1;

/** More counts of a word: documents in which it starts, and ends, a keyword found in the text. */
export const AS_FIRST = 2;
export const AS_LAST = 3;
/** Its occurrences, and those right before and right after a keyword. */
export const TOKENS = 4;
export const BEFORE_KEYWORD = 5;
export const AFTER_KEYWORD = 6;

/** One more of a phrase: documents that have it as a keyword, in their text or not. */
export const AS_LABEL = 2;

/** A word is rare if it is in fewer documents. */
export const RARE_BELOW = 10;

export const TABLE_SHAPES = {
  /** By term. A word's row number is its id in the tables below. */
  words: { keyLength: 2, countLength: 7 },
  /** Rare words, by a hash of their last letters: what is known of a word that the model has never seen. */
  endings: { keyLength: 2, countLength: 2 },
  /** By key hash. */
  phrases: { keyLength: 2, countLength: 3 },
  /** Neighbouring words, the lower id first. */
  pairs: { keyLength: 2, countLength: 1 },
  /** See `graphletKey`. */
  graphlets: { keyLength: 4, countLength: 2 },
  /** The fingerprints of the documents trained on. */
  seen: { keyLength: 2, countLength: 1 },
} as const satisfies Record<string, RowShape>;

export type TableName = keyof typeof TABLE_SHAPES;
export type Tables = Record<TableName, CountTable>;

export const TABLE_NAMES = Object.keys(TABLE_SHAPES) as TableName[];

/** A row's weight in deciding whether it is kept. One use as a keyword tells as much as several mere occurrences. */
export function evidenceOf(table: TableName, documents: number, labels: number): number {
  return table === 'phrases' ? documents + 3 * labels : documents;
}

/** What a model knows about its corpus. */
export interface CorpusStatistics {
  documentCount: number;
  tables: Tables;
  /** The least evidence that a row of each table has. */
  thresholds: Record<TableName, number>;
  /** Whether stop words are vertices of the graphlets' graph. */
  hubs: boolean;
  /** Occurrences of frequent graphlets whose pivot is part of a keyword, and of the others. */
  classTotals: [keyword: number, other: number];
}
