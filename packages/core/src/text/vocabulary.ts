import { hashStems, hashText } from '../hashing.ts';
import type { CountTable } from '../model/count-table.ts';
import { prefetch } from '../prefetch.ts';
import { scratch } from '../scratch.ts';
import { fold, keyOf, stemsOf } from './keys.ts';
import type { Language } from './languages.ts';
import { createWordJudge, INTEGER, NOISE, STOP, type WordTraits } from './word-form.ts';

// A form, one spelling, is a row of `Vocabulary.rows` with these columns. A row fills half a cache line.
const SPELLING_A = 0;
const SPELLING_B = 1;
/** `flags | kind << 16 | tag << 18 | ending << 22`, where the ending is a hash of the last three letters. */
export const TRAITS = 2;
/** The hash of the form's key. */
export const KEY_A = 3;
export const KEY_B = 4;
export const KEY_SHIFT = 5;
/** With `KEY_B`, the form's term. It is `KEY_A` but for stop words, so that "all" and "ALL" are two terms. */
export const TERM_A = 6;
/** The term's row in a model's word table, or -1. */
export const WORD_ID = 7;
export const ROW_LENGTH = 8;

/** Stands for tokens that are not worth keeping: links and absurdly long words. */
export const NOISE_FORM = 0;

const FIRST_FORMS = 1 << 9;
/** About 40 MB. */
const MAX_FORMS = 250_000;

const indexBuffer = scratch(Int32Array);

function firstSlot(hash: number, mask: number): number {
  return (hash ^ (hash >>> 15)) & mask;
}

/** A bounded cache in which each distinct spelling is stemmed, tagged and stop-checked once. */
export class Vocabulary {
  readonly language: Language;
  rows: Int32Array = new Int32Array(0);
  spellings: string[] = [];
  keys: string[] = [];
  /** Open addressing; `NOISE_FORM` marks a free slot. */
  #slots: Int32Array = new Int32Array(0);
  readonly #judge: (spelling: string, folded: string) => WordTraits;
  #words: CountTable | undefined;
  readonly #userStopKeys: ReadonlySet<string>;

  constructor(language: Language, userStopWords: readonly string[] = []) {
    this.language = language;
    this.#judge = createWordJudge(language);
    this.#userStopKeys = new Set(userStopWords.map((word) => this.keyOf(word)));
    this.#clear();
  }

  keyOf(text: string): string {
    return keyOf(text, this.language);
  }

  /** Makes `WORD_ID` refer to this table. */
  useWords(words: CountTable): void {
    if (words === this.#words) return;
    this.#words = words;
    for (let row = ROW_LENGTH; row < this.keys.length * ROW_LENGTH; row += ROW_LENGTH) {
      this.rows[row + WORD_ID] = words.find(this.rows[row + TERM_A], this.rows[row + KEY_B]);
    }
  }

  /** Call between documents only, since it renumbers the forms. */
  forgetIfFull(): void {
    if (this.keys.length > MAX_FORMS) this.#clear();
  }

  /** Gets ready to `find` the first `count` of these pairs of hashes. */
  prefetch(hashes: Int32Array, count: number): void {
    const slots = this.#slots;
    const indexes = indexBuffer(count);
    for (let at = 0; at < count; at++) indexes[at] = firstSlot(hashes[2 * at], slots.length - 1);
    prefetch(slots, indexes, count);
    for (let at = 0; at < count; at++) indexes[at] = slots[indexes[at]] * ROW_LENGTH;
    prefetch(this.rows, indexes, count);
  }

  /** The form whose spelling has this 64-bit hash, or `NOISE_FORM` if it is new. */
  find(a: number, b: number): number {
    const { rows } = this;
    const slots = this.#slots;
    const mask = slots.length - 1;
    for (let slot = firstSlot(a, mask); ; slot = (slot + 1) & mask) {
      const form = slots[slot];
      const row = form * ROW_LENGTH;
      if ((rows[row + SPELLING_A] === a && rows[row + SPELLING_B] === b) || form === NOISE_FORM) return form;
    }
  }

  /** Adds the spelling with these UTF-16 units and this hash. It may replace `rows`. */
  add(codes: Uint16Array, a: number, b: number): number {
    // Not a slice of the document's text, which would keep the whole document alive.
    const spelling: string = Reflect.apply(String.fromCharCode, undefined, codes);
    const folded = fold(spelling);
    const { kind, tag, flags } = this.#judge(spelling, folded);
    const stems = kind === NOISE && !(flags & INTEGER) ? [] : stemsOf(folded, this.language);
    const key = stems.length === 1 ? stems[0] : stems.join(' ');
    const hash = hashStems(stems);
    const termA = kind === STOP ? hashText(folded, 2) : hash.a;
    const ending = hashText(folded.slice(-3), 3) >>> 22;
    const isUserStop = this.#userStopKeys.size > 0 && this.#userStopKeys.has(key);

    const form = this.keys.length;
    const row = form * ROW_LENGTH;
    if (row === this.rows.length) this.#resize(form * 4);
    const { rows } = this;
    rows[row + SPELLING_A] = a;
    rows[row + SPELLING_B] = b;
    rows[row + TRAITS] = isUserStop ? NOISE << 16 : flags | (kind << 16) | (tag << 18) | (ending << 22);
    rows[row + KEY_A] = hash.a;
    rows[row + KEY_B] = hash.b;
    rows[row + KEY_SHIFT] = hash.shift;
    rows[row + TERM_A] = termA;
    rows[row + WORD_ID] = this.#words?.find(termA, hash.b) ?? -1;
    this.spellings.push(spelling);
    this.keys.push(key);
    this.#place(form);
    return form;
  }

  #clear(): void {
    this.rows = Int32Array.of(0, 0, NOISE << 16, 0, 0, 1, 0, -1);
    this.spellings = [''];
    this.keys = [''];
    this.#resize(FIRST_FORMS);
  }

  #resize(forms: number): void {
    const known = this.rows;
    this.rows = new Int32Array(forms * ROW_LENGTH);
    this.rows.set(known);
    this.#slots = new Int32Array(forms * 2);
    for (let form = 1; form < this.keys.length; form++) this.#place(form);
  }

  #place(form: number): void {
    const mask = this.#slots.length - 1;
    const a = this.rows[form * ROW_LENGTH + SPELLING_A];
    let slot = firstSlot(a, mask);
    while (this.#slots[slot] !== NOISE_FORM) slot = (slot + 1) & mask;
    this.#slots[slot] = form;
  }
}
