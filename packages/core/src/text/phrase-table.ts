import { extendHash, mix } from '../hashing.ts';
import type { Keyword } from '../records.ts';
import { type ScannedText, SENTENCE_END } from './scanned-text.ts';
import { slotCountFor } from './slot-count.ts';
import { KEY_A, KEY_B, KEY_SHIFT, ROW_LENGTH } from './vocabulary.ts';
import { CAPITALISED, POSSESSIVE } from './word-form.ts';

/** The distinct phrases of one document, numbered in order of first occurrence, with variants merged. */
export class PhraseTable {
  count = 0;
  /** The halves of phrase p's key hash are at 2p and 2p + 1. */
  hashes: Int32Array = new Int32Array(0);
  frequencies: Int32Array = new Int32Array(0);
  /** The first and last token of the occurrence that is shown. */
  firsts: Int32Array = new Int32Array(0);
  lasts: Int32Array = new Int32Array(0);
  #slots: Int32Array = new Int32Array(0);
  #mask = 0;
  #text!: ScannedText;

  /** Empties the table, and makes room for `capacity` phrases of `text`. */
  reset(text: ScannedText, capacity: number): void {
    const slotCount = slotCountFor(capacity);
    if (this.#slots.length < slotCount || this.#slots.length > Math.max(1 << 16, slotCount * 16)) {
      this.#slots = new Int32Array(slotCount);
      this.hashes = new Int32Array(2 * slotCount);
      this.frequencies = new Int32Array(slotCount);
      this.firsts = new Int32Array(slotCount);
      this.lasts = new Int32Array(slotCount);
    }
    this.#slots.fill(-1, 0, slotCount);
    this.#mask = slotCount - 1;
    this.#text = text;
    this.count = 0;
  }

  /** The phrase with this key hash, or -1. */
  find(a: number, b: number): number {
    return this.#slots[this.#slotOf(a, b)];
  }

  /** The phrase that the tokens `first` to `last` spell, or -1. */
  findSpan(first: number, last: number): number {
    return this.#slots[this.#slotOfSpan(first, last)];
  }

  /** Counts the occurrence that spans the tokens `first` to `last`, and returns its phrase. */
  add(first: number, last: number): number {
    const slot = this.#slotOfSpan(first, last);
    let phrase = this.#slots[slot];
    if (phrase < 0) {
      phrase = this.#slots[slot] = this.count++;
      this.frequencies[phrase] = 0;
    }
    if (this.frequencies[phrase]++ === 0 || this.#showsBetter(phrase, first, last)) {
      this.firsts[phrase] = first;
      this.lasts[phrase] = last;
    }
    return phrase;
  }

  keyOf(phrase: number): string {
    const { forms, vocabulary } = this.#text;
    let key = vocabulary.keys[forms[this.firsts[phrase]]];
    for (let token = this.firsts[phrase] + 1; token <= this.lasts[phrase]; token++)
      key += ` ${vocabulary.keys[forms[token]]}`;
    return key;
  }

  keyword(phrase: number, score: number): Keyword {
    const { source, starts, ends, flags, titleTokenCount, textOffset } = this.#text;
    const last = this.lasts[phrase];
    const start = starts[this.firsts[phrase]];
    // "Alzheimer's" is a name as it stands; "patient's" is not.
    const end = ends[last] - ((flags[last] & (POSSESSIVE | CAPITALISED)) === POSSESSIVE ? "'s".length : 0);
    const inTitle = last < titleTokenCount;
    const offset = inTitle ? 0 : textOffset;
    const text = source.slice(start, end);
    return {
      text,
      key: this.keyOf(phrase),
      score,
      field: inTitle ? 'title' : 'text',
      start: start - offset,
      end: end - offset,
    };
  }

  /** Leaves the span's hash in the place of the next new phrase. */
  #slotOfSpan(first: number, last: number): number {
    const { forms } = this.#text;
    const { rows } = this.#text.vocabulary;
    let a = 0;
    let b = 0;
    for (let token = first; token <= last; token++) {
      const row = forms[token] * ROW_LENGTH;
      a = extendHash(a, rows[row + KEY_SHIFT], rows[row + KEY_A]);
      b = extendHash(b, rows[row + KEY_SHIFT], rows[row + KEY_B]);
    }
    this.hashes[2 * this.count] = a;
    this.hashes[2 * this.count + 1] = b;
    return this.#slotOf(a, b);
  }

  #slotOf(a: number, b: number): number {
    let slot = mix(a) & this.#mask;
    for (let known = this.#slots[slot]; known >= 0; known = this.#slots[slot]) {
      if (this.hashes[2 * known] === a && this.hashes[2 * known + 1] === b) break;
      slot = (slot + 1) & this.#mask;
    }
    return slot;
  }

  /** A phrase is shown as it first occurs, but in its own case, if it comes again where it needs no capital. */
  #showsBetter(phrase: number, first: number, last: number): boolean {
    const { source, starts, ends } = this.#text;
    const shown = this.firsts[phrase];
    if (!this.#mayBeCapitalised(shown) || this.#mayBeCapitalised(first)) return false;
    const end = ends[last];
    const shownEnd = ends[this.lasts[phrase]];
    // Variants of one length differ only in case, but for the likes of "analysis" and "analyses".
    const endsAlike = (source.charCodeAt(end - 2) | 0x20) === (source.charCodeAt(shownEnd - 2) | 0x20);
    return end - starts[first] === shownEnd - starts[shown] && endsAlike;
  }

  #mayBeCapitalised(token: number): boolean {
    return token < this.#text.titleTokenCount || this.#text.gaps[token] === SENTENCE_END;
  }
}
