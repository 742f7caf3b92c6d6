import { KeywordError } from '@keytruss/core';
import type { Format } from './format.ts';
import { parseRecord } from './parse-record.ts';
import { splitPieces } from './split-pieces.ts';

const [NEWLINE, RETURN, QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT, SPACE] =
  Buffer.from('\n\r"\\,[]{} ');

const parse: Format['parse'] = (piece, { options, fallbackId }) => {
  let end = piece.length;
  while (piece[end - 1] === NEWLINE || piece[end - 1] === RETURN) end--;
  return [{ record: parseRecord(piece.subarray(0, end), options, fallbackId) }];
};

export const jsonLines: Format = {
  split: (bytes, options) =>
    splitPieces(bytes, { next: (block, from) => block.indexOf(NEWLINE, from) + 1 || -1 }, options),
  parse,
};

/** Arrays of records, or records one after another, laid out in any way. */
export const json: Format = {
  async *split(bytes, options) {
    let depth = 0;
    let inList = false;
    let inString = false;
    let escaped = false;
    // The outer list's brackets and commas are blanked, which leaves each piece a JSON value.
    const next = (block: Buffer, from: number): number => {
      for (let at = from; at < block.length; at++) {
        const byte = block[at];
        if (inString) {
          inString = escaped || byte !== QUOTE;
          escaped = !escaped && byte === BACKSLASH;
        } else if (byte === QUOTE) inString = true;
        else if (depth === 0 && (inList ? byte === COMMA || byte === CLOSE_LIST : byte === OPEN_LIST)) {
          inList = byte !== CLOSE_LIST;
          block[at] = SPACE;
          return at + 1;
        } else if (byte === OPEN_OBJECT || byte === OPEN_LIST) depth++;
        else if ((byte === CLOSE_OBJECT || byte === CLOSE_LIST) && depth > 0 && --depth === 0) return at + 1;
      }
      return -1;
    };
    yield* splitPieces(bytes, { next }, options);
    if (inList || inString || depth > 0) {
      throw new KeywordError('INVALID_FILE', 'the JSON is cut off, or a quote or bracket in it is never closed');
    }
  },
  parse,
};
