import { MAX_RECORD_BYTES } from '@keytruss/core';
import type { Bytes } from './file-bytes.ts';
import type { Piece } from './format.ts';
import type { ReadOptions } from './read-options.ts';

const NEWLINE = 0x0a;
const SPACE = 0x20;
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];

export interface Boundaries {
  /** The first offset after `from` at which a piece ends, or -1. Called on each block in turn. */
  next(block: Buffer, from: number): number;
  /** The most bytes that `next` must see together. That many, less one, are shown again with the next block. */
  width?: number;
  countLines?: boolean;
}

/** A piece may hold much that its record leaves out, such as thousands of authors, so it may exceed that limit. */
export function maxPieceBytes(options: ReadOptions): number {
  return 16 * Math.max(MAX_RECORD_BYTES, options.maxRecordBytes ?? 0);
}

function countNewlines(bytes: Buffer): number {
  let count = 0;
  for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) count++;
  return count;
}

/** Cuts a stream into pieces, in linear time and bounded memory. Blank pieces are dropped. */
export async function* splitPieces(bytes: Bytes, boundaries: Boundaries, options: ReadOptions): AsyncIterable<Piece[]> {
  const { width = 1, countLines = true } = boundaries;
  const maxBytes = maxPieceBytes(options);
  let parts: Buffer[] = [];
  let size = 0;
  let startLine = 1;
  let line = 1;

  const append = (part: Buffer): void => {
    size += part.length;
    if (size > maxBytes) parts = [];
    else if (part.length > 0) parts.push(part);
    if (countLines) line += countNewlines(part);
  };
  const cut = (pieces: Piece[]): Piece[] => {
    const whole = parts.length === 1 ? parts[0] : Buffer.concat(parts);
    const indent = whole.findIndex((byte, at) => byte > SPACE && byte !== BYTE_ORDER_MARK[at]);
    if (indent > 0) startLine += countNewlines(whole.subarray(0, indent));
    const pieceLine = countLines ? startLine : undefined;
    if (size > maxBytes) pieces.push({ line: pieceLine });
    else if (indent >= 0) pieces.push({ bytes: whole, line: pieceLine });
    parts = [];
    size = 0;
    startLine = line;
    return pieces;
  };

  let carried: Buffer = Buffer.alloc(0);
  for await (const fresh of bytes) {
    const block = carried.length > 0 ? Buffer.concat([carried, fresh]) : fresh;
    const pieces: Piece[] = [];
    let start = 0;
    for (let end = boundaries.next(block, 0); end >= 0; end = boundaries.next(block, start)) {
      append(block.subarray(start, end));
      cut(pieces);
      start = end;
    }
    const settled = Math.max(start, block.length - (width - 1));
    append(block.subarray(start, settled));
    carried = block.subarray(settled);
    yield pieces;
  }
  append(carried);
  yield cut([]);
}
