import type { InputRecord } from '@keytruss/core';
import type { Bytes } from './file-bytes.ts';
import type { InputFile } from './list-files.ts';
import type { ReadOptions } from './read-options.ts';

/** The bytes of one record, not yet parsed. */
export interface Piece {
  /** Missing when the piece is too large to hold. */
  bytes?: Buffer;
  /** The line on which it starts, from 1. Missing where the format's files have no useful lines. */
  line?: number;
}

export interface ParsedRecord {
  record: InputRecord;
  /** Where a file holds an id several times and only one counts: the highest, then the last. */
  pmidVersion?: number;
}

export interface ParseContext {
  file: InputFile;
  options: ReadOptions;
  /** The id for a record that has none. */
  fallbackId: string;
}

/**
 * A file format, in two halves: a cheap one that runs in order, and a costly one that can run on any thread.
 * Either throws `INVALID_FILE` where the file is damaged. Any other `KeywordError` from `parse` rejects one record.
 */
export interface Format {
  split(bytes: Bytes, options: ReadOptions): AsyncIterable<Piece[]>;
  parse(piece: Buffer, context: ParseContext): ParsedRecord[];
}
