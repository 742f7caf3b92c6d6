import { SECRET_SEEDS } from '../hashing.ts';
import { scratch } from '../scratch.ts';
import { ALPHANUMERIC, BLANK, KNOWN_CLASSES, MARK, UNSPACED } from './characters.ts';
import type { Language } from './languages.ts';
import { CLOSING_BRACKET, OPENING_BRACKET, PUNCTUATION, SENTENCE_END, SLASH, SPACE } from './scanned-text.ts';
import { classAt, continuationLength, linkEnd, referenceEnd, widthAt } from './word-ends.ts';

/** Where the words of a text are. Holds until the next call. */
export interface Tokens {
  count: number;
  titleCount: number;
  /** The text's UTF-16 units. */
  codes: Uint16Array;
  starts: Int32Array;
  ends: Int32Array;
  gaps: Uint8Array;
  /** Two halves of a hash of each token's spelling; both 0 for a link or an absurdly long word. */
  hashes: Int32Array;
  /** How many characters were of scripts that put no spaces between words. They make no tokens. */
  unspaced: number;
}

/** No word is longer: this is a sequence or encoded data. */
const MAX_WORD_LENGTH = 100;
/** Text that is merely wrapped goes on in lower case; a blank line, a capital or a bullet starts something new. */
const WRAPPED_LINE = /(?:\r\n?|\n)[ \t]*[\p{Ll}\p{N}(]/uy;

const codeBuffer = scratch(Uint16Array);
const startBuffer = scratch(Int32Array);
const endBuffer = scratch(Int32Array);
const hashBuffer = scratch(Int32Array);
const gapBuffer = scratch(Uint8Array);

function gapOf(source: string, codes: Uint16Array, at: number): number {
  switch (String.fromCharCode(codes[at])) {
    case '.':
    case '!':
    case '?':
    case '。':
      return SENTENCE_END;
    case '\r':
    case '\n':
      WRAPPED_LINE.lastIndex = at;
      return WRAPPED_LINE.test(source) ? SPACE : SENTENCE_END;
    case '/':
      return codes[at - 1] === 0x20 || codes[at + 1] === 0x20 ? PUNCTUATION : SLASH;
    case '(':
    case '[':
      return OPENING_BRACKET;
    case ')':
    case ']':
      return CLOSING_BRACKET;
    default:
      return PUNCTUATION;
  }
}

/** Whether the word before `at` goes on with one of `. / : @ +` and then something other than a space. */
function mayBeLink(codes: Uint16Array, at: number): boolean {
  const code = codes[at];
  return (code === 0x2e || code === 0x2f || code === 0x3a || code === 0x40 || code === 0x2b) && codes[at + 1] !== 0x20;
}

/** Splits a text in one pass. The character at `titleEnd` separates its title from the rest. */
export function tokenise(source: string, titleEnd: number, language: Language): Tokens {
  const { length } = source;
  const codes = codeBuffer(length + 2);
  Buffer.from(codes.buffer).write(source, 'utf16le');
  codes[length] = codes[length + 1] = 0x20;
  const splitting = { text: source, codes, language };
  const starts = startBuffer(length + 1);
  const ends = endBuffer(length + 1);
  const hashes = hashBuffer(2 * length);
  const gaps = gapBuffer(length + 1);
  let count = 0;
  let titleCount = 0;
  let unspaced = 0;
  let gap = SENTENCE_END;

  for (let at = 0; at < length; ) {
    if (codes[at] === 0x20) {
      at++;
      continue;
    }
    const type = classAt(splitting, at);
    const width = widthAt(splitting, at);
    if (type !== ALPHANUMERIC) {
      if (at === titleEnd) {
        titleCount = count;
        gap = SENTENCE_END;
      } else if (type !== BLANK && type !== MARK) {
        gap = Math.max(gap, gapOf(source, codes, at));
        if (type === UNSPACED) unspaced++;
      }
      const opensReference = codes[at] === 0x40 || (codes[at] === 0x28 && at > 0 && codes[at - 1] === 0x5d);
      at = opensReference ? referenceEnd(source, at + 1) : at + width;
      continue;
    }

    const start = at;
    let a = SECRET_SEEDS[0];
    let b = SECRET_SEEDS[1];
    let isLink = false;
    for (let accepted = at + width; accepted > at; ) {
      for (let code = codes[at]; at < accepted || KNOWN_CLASSES[code] === ALPHANUMERIC; code = codes[++at]) {
        a = Math.imul(a ^ code, 0x9e3779b1);
        b = Math.imul(((b << 7) | (b >>> 25)) ^ code, 0x85ebca6b);
      }
      if (codes[at] === 0x20) break;
      const end = mayBeLink(codes, at) && at - start < MAX_WORD_LENGTH ? linkEnd(source, start) : start;
      isLink = end > at;
      if (isLink) at = end;
      else accepted = at + continuationLength(splitting, start, at);
    }
    const isNoise = isLink || at - start > MAX_WORD_LENGTH;
    hashes[2 * count] = isNoise ? 0 : a;
    hashes[2 * count + 1] = isNoise ? 0 : b;
    starts[count] = start;
    ends[count] = at;
    gaps[count++] = gap;
    gap = SPACE;
  }

  starts[count] = ends[count] = length;
  gaps[count] = SENTENCE_END;
  return { count, titleCount, codes, starts, ends, gaps, hashes, unspaced };
}
