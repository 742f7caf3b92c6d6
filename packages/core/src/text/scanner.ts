import type { KeywordDocument } from '../records.ts';
import { scratch } from '../scratch.ts';
import { applyContextRules } from './context-rules.ts';
import type { ScannedText } from './scanned-text.ts';
import { type Tokens, tokenise } from './tokenise.ts';
import { KEY_B, NOISE_FORM, ROW_LENGTH, TERM_A, TRAITS, type Vocabulary } from './vocabulary.ts';
import { FOREIGN, LETTER, STOP } from './word-form.ts';

export type Content = Pick<KeywordDocument, 'title' | 'text'>;

const formBuffer = scratch(Int32Array);
const flagBuffer = scratch(Uint16Array);
const kindBuffer = scratch(Uint8Array);
const tagBuffer = scratch(Uint8Array);
const termBuffer = scratch(Int32Array);
const termFormBuffer = scratch(Int32Array);
const slotBuffer = scratch(Int32Array);

/** Each token's form in the vocabulary, which learns the new ones. */
function intern({ count, codes, starts, ends, hashes }: Tokens, vocabulary: Vocabulary): Int32Array {
  const forms = formBuffer(count + 1);
  vocabulary.prefetch(hashes, count);
  for (let token = 0; token < count; token++) {
    const a = hashes[2 * token];
    const b = hashes[2 * token + 1];
    const form = vocabulary.find(a, b);
    const isNew = form === NOISE_FORM && (a | b) !== 0;
    forms[token] = isNew ? vocabulary.add(codes.subarray(starts[token], ends[token]), a, b) : form;
  }
  forms[count] = NOISE_FORM;
  return forms;
}

/** Turns a document into tokens, with their offsets, kinds, tags and terms. */
export function scan({ title, text }: Content, vocabulary: Vocabulary): ScannedText {
  vocabulary.forgetIfFull();
  const source = `${title ?? ''}\n${text ?? ''}`;
  const titleEnd = title?.length ?? 0;
  const tokens = tokenise(source, titleEnd, vocabulary.language);
  const forms = intern(tokens, vocabulary);
  const { count } = tokens;
  const { rows } = vocabulary;

  const flags = flagBuffer(count + 1);
  const kinds = kindBuffer(count + 1);
  const tags = tagBuffer(count + 1);
  const termOf = termBuffer(count + 1);
  const termForms = termFormBuffer(count + 1);
  const mask = (4 << (31 - Math.clz32(count + 1))) - 1;
  const slots = slotBuffer(mask + 1).fill(-1, 0, mask + 1);
  let termCount = 0;
  let foreignWords = 0;
  let stopWords = 0;
  for (let token = 0; token <= count; token++) {
    const row = forms[token] * ROW_LENGTH;
    const traits = rows[row + TRAITS];
    flags[token] = traits;
    kinds[token] = (traits >> 16) & 3;
    tags[token] = (traits >> 18) & 15;
    if (traits & FOREIGN) foreignWords++;
    else if (kinds[token] === STOP && !(traits & LETTER)) stopWords++;

    const a = rows[row + TERM_A];
    let slot = a & mask;
    for (; slots[slot] >= 0; slot = (slot + 1) & mask) {
      const known = termForms[slots[slot]] * ROW_LENGTH;
      if (rows[known + TERM_A] === a && rows[known + KEY_B] === rows[row + KEY_B]) break;
    }
    if (slots[slot] < 0) {
      slots[slot] = termCount;
      termForms[termCount++] = forms[token];
    }
    termOf[token] = slots[slot];
  }

  const scanned: ScannedText = {
    vocabulary,
    source,
    textOffset: titleEnd + 1,
    tokenCount: count,
    titleTokenCount: tokens.titleCount,
    starts: tokens.starts,
    ends: tokens.ends,
    gaps: tokens.gaps,
    forms,
    flags,
    kinds,
    tags,
    termOf,
    termCount,
    termForms,
    foreign: tokens.unspaced > count || (foreignWords > stopWords + 1 && foreignWords * 15 > count),
  };
  applyContextRules(scanned);
  return scanned;
}
