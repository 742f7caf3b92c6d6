import { Buffer } from 'node:buffer';
import type { KeywordDocument } from '../records.ts';
import { scratch } from '../scratch.ts';
import { ALPHANUMERIC, BLANK, classOf, KNOWN_CLASSES, MARK, UNSPACED } from './characters.ts';
import { applyContextRules } from './context-rules.ts';
import {
  CLOSING_BRACKET,
  OPENING_BRACKET,
  PUNCTUATION,
  type ScannedText,
  SENTENCE_END,
  SLASH,
  SPACE,
} from './scanned-text.ts';
import type { Form, Term, Vocabulary } from './vocabulary.ts';
import { continuationLength, linkEnd } from './word-ends.ts';
import { FOREIGN, LETTER, NOISE, SHORTENED, STOP } from './word-form.ts';

export type Content = Pick<KeywordDocument, 'title' | 'text'>;

/** No word is longer: this is a sequence or encoded data. */
const MAX_WORD_LENGTH = 100;
/** Text that is merely wrapped goes on in lower case; a blank line, a capital or a bullet starts something new. */
const WRAPPED_LINE = /\r?\n[ \t]*[\p{Ll}\p{N}(]/uy;

const codeBuffer = scratch(Uint16Array);
const startBuffer = scratch(Int32Array);
const endBuffer = scratch(Int32Array);
const termBuffer = scratch(Int32Array);
const gapBuffer = scratch(Uint8Array);
const kindBuffer = scratch(Uint8Array);
const tagBuffer = scratch(Uint8Array);
const forms: Form[] = [];
const terms: Term[] = [];
let scans = 0;

function gapOf(source: string, at: number, previous: Form): number {
  switch (source[at]) {
    case '.':
      return previous.flags & SHORTENED ? PUNCTUATION : SENTENCE_END;
    case '!':
    case '?':
    case '。':
      return SENTENCE_END;
    case '\r':
    case '\n':
      WRAPPED_LINE.lastIndex = at;
      return WRAPPED_LINE.test(source) ? SPACE : SENTENCE_END;
    case '/':
      return source[at - 1] === ' ' || source[at + 1] === ' ' ? PUNCTUATION : SLASH;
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

/** Splits a document into tokens in one pass, keeping their offsets and interning their spellings. */
export function scan({ title = '', text = '' }: Content, vocabulary: Vocabulary): ScannedText {
  vocabulary.forgetIfFull();
  const source = `${title}\n${text}`;
  const { length } = source;
  // Reading a typed array is several times faster than `charCodeAt` on strings of mixed representations.
  const codes = codeBuffer(length + 2);
  Buffer.from(codes.buffer).write(source, 'utf16le');
  codes[length] = codes[length + 1] = 0x20;

  const starts = startBuffer(length + 1);
  const ends = endBuffer(length + 1);
  const termOf = termBuffer(length + 1);
  const gaps = gapBuffer(length + 1);
  const kinds = kindBuffer(length + 1);
  const tags = tagBuffer(length + 1);
  scans = (scans + 1) | 0;
  let tokenCount = 0;
  let titleTokenCount = 0;
  let termCount = 0;
  let foreignWords = 0;
  let stopWords = 0;
  let unspaced = 0;
  let gap = SENTENCE_END;
  let form = vocabulary.noise;

  for (let at = 0; at < length; ) {
    if (codes[at] === 0x20) {
      at++;
      continue;
    }
    let type = KNOWN_CLASSES[codes[at]];
    let width = 1;
    if (type === 0) {
      const codePoint = source.codePointAt(at) as number;
      type = classOf(codePoint);
      if (codePoint > 0xffff) width = 2;
    }
    if (type !== ALPHANUMERIC) {
      if (at === title.length) {
        titleTokenCount = tokenCount;
        gap = SENTENCE_END;
      } else if (type !== BLANK && type !== MARK) {
        gap = Math.max(gap, gapOf(source, at, form));
        if (type === UNSPACED) unspaced++;
      }
      at += width;
      continue;
    }

    const start = at;
    let hash = 0;
    let isLink = false;
    for (let forced = at + width; ; ) {
      while (at < forced || KNOWN_CLASSES[codes[at]] === ALPHANUMERIC) hash = (Math.imul(hash, 31) + codes[at++]) | 0;
      if (codes[at] === 0x20) break;
      if (mayBeLink(codes, at) && at - start < MAX_WORD_LENGTH) {
        const end = linkEnd(source, start);
        isLink = end > at;
        if (isLink) {
          at = end;
          break;
        }
      }
      forced = at + continuationLength(source, start, at, vocabulary.language);
      if (forced === at) break;
    }
    form = isLink || at - start > MAX_WORD_LENGTH ? vocabulary.noise : vocabulary.intern(codes, start, at, hash);

    const { term } = form;
    if (term.scan !== scans) {
      term.scan = scans;
      term.local = termCount;
      terms[termCount++] = term;
    }
    if (form.flags & FOREIGN) foreignWords++;
    else if (form.kind === STOP && !(form.flags & LETTER)) stopWords++;
    starts[tokenCount] = start;
    ends[tokenCount] = at;
    termOf[tokenCount] = term.local;
    gaps[tokenCount] = gap;
    kinds[tokenCount] = form.kind;
    tags[tokenCount] = form.tag;
    forms[tokenCount++] = form;
    gap = SPACE;
  }

  starts[tokenCount] = ends[tokenCount] = length;
  forms[tokenCount] = vocabulary.noise;
  gaps[tokenCount] = SENTENCE_END;
  kinds[tokenCount] = NOISE;
  tags[tokenCount] = vocabulary.noise.tag;
  const foreign = unspaced > tokenCount || (foreignWords > stopWords + 1 && foreignWords * 10 > tokenCount);
  const textOffset = title.length + 1;
  // biome-ignore format: a plain list of fields
  const scanned = {
    source, textOffset, tokenCount, titleTokenCount, starts, ends, forms, gaps, kinds, tags, termOf, termCount, terms, foreign,
  };
  applyContextRules(scanned);
  return scanned;
}

/** Whether the word before `at` goes on with one of `. / : @ +` and then something other than a space. */
function mayBeLink(codes: Uint16Array, at: number): boolean {
  const code = codes[at];
  return (code === 0x2e || code === 0x2f || code === 0x3a || code === 0x40 || code === 0x2b) && codes[at + 1] !== 0x20;
}
