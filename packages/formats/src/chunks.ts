import { type ErrorCode, type InputRecord, isDeletion, KeywordError } from '@keytruss/core';
import { detectFormat } from './detect-format.ts';
import { fileBytes } from './file-bytes.ts';
import type { Piece } from './format.ts';
import { loadFormat } from './formats.ts';
import type { InputFile } from './list-files.ts';
import type { FormatName, ReadOptions } from './read-options.ts';
import { maxPieceBytes } from './split-pieces.ts';

/** Consecutive pieces of one file, packed to cross to another thread. */
export interface Chunk {
  file: InputFile;
  format: FormatName;
  /** The pieces end to end, in memory of their own. */
  bytes: Uint8Array<ArrayBuffer>;
  /** -1 for a piece too large to hold. */
  lengths: number[];
  lines: (number | undefined)[];
  /** The record number of the first piece, from 1. */
  firstNumber: number;
}

export interface Place {
  path: string;
  /** The record's number in its file, from 1. */
  number: number;
  line?: number;
}

export interface Rejection extends Place {
  code: ErrorCode;
  reason: string;
}

/** What an entry needs, so that `LatestVersions` can choose among those of one id. */
export interface Versioned {
  id: string;
  pmidVersion?: number;
}

export interface Entry extends Versioned {
  record: InputRecord;
  place: Place;
}

export interface ParsedChunk<Item> {
  entries: Item[];
  rejections: Rejection[];
  /** Why the file can't be read past these entries. */
  damage?: string;
}

/** `file.csv:12` where the line is known, else `file.xml, record 12`. */
export function describePlace({ path, number, line }: Place): string {
  const name = path === '-' ? 'stdin' : path;
  return line === undefined ? `${name}, record ${number}` : `${name}:${line}`;
}

function pack(file: InputFile, format: FormatName, pieces: Piece[], firstNumber: number): Chunk {
  const bytes = Buffer.allocUnsafeSlow(pieces.reduce((sum, piece) => sum + (piece.bytes?.length ?? 0), 0));
  let offset = 0;
  for (const piece of pieces) offset += piece.bytes?.copy(bytes, offset) ?? 0;
  const lengths = pieces.map((piece) => piece.bytes?.length ?? -1);
  return { file, format, bytes, lengths, lines: pieces.map((piece) => piece.line), firstNumber };
}

/** Cuts a file into chunks, leaving out its first `skip` records. Throws where the file is damaged. */
export async function* fileChunks(
  file: InputFile,
  options: ReadOptions,
  skip: number,
  onRead: (bytes: number) => void,
): AsyncIterable<Chunk> {
  const [format, bytes] = await detectFormat(file.path, await fileBytes(file, options.encoding, onRead), options);
  let count = 0;
  for await (const pieces of (await loadFormat(format)).split(bytes, options)) {
    const wanted = pieces.slice(Math.max(0, skip - count));
    count += pieces.length;
    if (wanted.length > 0) yield pack(file, format, wanted, count - wanted.length + 1);
  }
}

export async function parseChunk(chunk: Chunk, options: ReadOptions): Promise<ParsedChunk<Entry>> {
  const { file, bytes } = chunk;
  const format = await loadFormat(chunk.format);
  const entries: Entry[] = [];
  const rejections: Rejection[] = [];
  let offset = bytes.byteOffset;
  for (const [index, length] of chunk.lengths.entries()) {
    const place = { path: file.path, number: chunk.firstNumber + index, line: chunk.lines[index] };
    const fallbackId = `${file.path}:${place.number}`;
    try {
      if (length < 0) {
        throw new KeywordError('RECORD_TOO_LARGE', `the record is too large: over ${maxPieceBytes(options)} bytes`);
      }
      const piece = Buffer.from(bytes.buffer, offset, length);
      offset += length;
      for (const { record, pmidVersion } of format.parse(piece, { file, options, fallbackId })) {
        const idFromPath = record.id === fallbackId;
        if (idFromPath && isDeletion(record)) throw new KeywordError('INVALID_RECORD', 'a deletion needs an id');
        if (idFromPath && options.requireIds) {
          const message = 'the record has no id; name its field with --id-field, or give --path-ids to use its place';
          throw new KeywordError('INVALID_RECORD', message);
        }
        entries.push({ id: record.id, pmidVersion, record, place });
      }
    } catch (error) {
      if (!(error instanceof KeywordError)) throw error;
      if (error.code === 'INVALID_FILE')
        return { entries, rejections, damage: `${describePlace(place)}: ${error.message}` };
      rejections.push({ ...place, code: error.code, reason: error.message });
    }
  }
  return { entries, rejections };
}
