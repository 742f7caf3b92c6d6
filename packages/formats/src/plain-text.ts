import { decodeUtf8 } from './decode-utf8.ts';
import type { Format } from './format.ts';
import { checkRecordSize, plainText } from './parse-record.ts';
import type { ReadOptions } from './read-options.ts';
import { splitPieces } from './split-pieces.ts';

/** A format whose whole file is one document, even when it is blank. */
export function wholeFile(textOf: (source: string, options: ReadOptions) => string): Format {
  return {
    async *split(bytes, options) {
      let isBlank = true;
      for await (const pieces of splitPieces(bytes, { next: () => -1, countLines: false }, options)) {
        isBlank &&= pieces.length === 0;
        yield pieces;
      }
      if (isBlank) yield [{ bytes: Buffer.alloc(0) }];
    },
    parse(piece, { options, fallbackId }) {
      checkRecordSize(fallbackId, piece.length, options);
      return [{ record: { id: fallbackId, text: textOf(decodeUtf8(piece), options) } }];
    },
  };
}

export const text: Format = wholeFile(plainText);
