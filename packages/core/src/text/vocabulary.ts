import { hashKey, type KeyHash, mix } from '../hashing.ts';
import { fold, keyOf } from './keys.ts';
import type { Language } from './languages.ts';
import { NOUN } from './tags.ts';
import { createWordJudge, NOISE, STOP, type WordTraits } from './word-form.ts';

/** What the variants of one word share. */
export interface Term extends KeyHash {
  key: string;
  /** The key, but marked for a stop word, so that "all" and "ALL" are two terms. */
  name: string;
  /** The scan that last met this term, and its number in that document. */
  scan: number;
  local: number;
  /** Its row in the model's word table, looked up at first use. */
  wordId: number;
}

export const NOT_LOOKED_UP = -2;

/** One spelling. */
export interface Form extends WordTraits {
  surface: string;
  hash: number;
  term: Term;
}

const FIRST_SLOTS = 1 << 10;
/** About 50 MB. The commonest 100,000 spellings cover all but a word or two of a MEDLINE abstract. */
const MAX_FORMS = 150_000;

/** A bounded cache in which each distinct spelling is stemmed, tagged and stop-checked once. */
export class Vocabulary {
  readonly language: Language;
  /** Stands for tokens that are not worth keeping: links, unspaced scripts, absurdly long words. */
  readonly noise: Form;
  readonly #judge: (surface: string) => WordTraits;
  readonly #userStopKeys: ReadonlySet<string>;
  readonly #stemming: Pick<Language, 'stem' | 'elides'>;
  readonly #stems = new Map<string, string>();
  readonly #terms = new Map<string, Term>();
  #slots: (Form | undefined)[] = emptySlots(FIRST_SLOTS);
  #size = 0;

  constructor(language: Language, userStopWords: readonly string[]) {
    this.language = language;
    this.#judge = createWordJudge(language);
    this.#stemming = { elides: language.elides, stem: (word) => this.#stem(word) };
    this.#userStopKeys = new Set(userStopWords.map((word) => this.keyOf(word)));
    this.noise = { surface: '', hash: 0, term: this.#term('', ''), kind: NOISE, tag: NOUN, flags: 0 };
  }

  keyOf(text: string): string {
    return keyOf(text, this.#stemming);
  }

  /** Call between documents only: within one, a word must keep its term. */
  forgetIfFull(): void {
    if (this.#size < MAX_FORMS && this.#stems.size < 2 * MAX_FORMS) return;
    this.#slots = emptySlots(FIRST_SLOTS);
    this.#size = 0;
    this.#terms.clear();
    this.#stems.clear();
  }

  /** The form spelled `codes[start..end)`. `hash` is any hash of that spelling. No string is made for a known one. */
  intern(codes: Uint16Array, start: number, end: number, hash: number): Form {
    const slots = this.#slots;
    const mask = slots.length - 1;
    for (let slot = mix(hash) & mask; ; slot = (slot + 1) & mask) {
      const form = slots[slot];
      if (form === undefined) return this.#add(codes.subarray(start, end), hash);
      if (form.hash !== hash || form.surface.length !== end - start) continue;
      let at = start;
      while (at < end && codes[at] === form.surface.charCodeAt(at - start)) at++;
      if (at === end) return form;
    }
  }

  #add(codes: Uint16Array, hash: number): Form {
    // Not a slice of the document's text, which would keep the whole document alive.
    const surface: string = Reflect.apply(String.fromCharCode, undefined, codes);
    const { kind, tag, flags } = this.#judge(surface);
    const key = this.keyOf(surface);
    const term = this.#term(key, kind === STOP ? `_${fold(surface)}` : key);
    const form = { surface, hash, term, kind, tag, flags };
    if (this.#userStopKeys.has(key)) Object.assign(form, { kind: NOISE, flags: 0 });

    if (++this.#size * 2 > this.#slots.length) {
      const forms = this.#slots;
      this.#slots = emptySlots(forms.length * 4);
      for (const known of forms) if (known) this.#place(known);
    }
    this.#place(form);
    return form;
  }

  #place(form: Form): void {
    const mask = this.#slots.length - 1;
    let slot = mix(form.hash) & mask;
    while (this.#slots[slot] !== undefined) slot = (slot + 1) & mask;
    this.#slots[slot] = form;
  }

  #stem(word: string): string {
    let stem = this.#stems.get(word);
    if (stem === undefined) {
      stem = this.language.stem(word);
      this.#stems.set(word, stem);
    }
    return stem;
  }

  #term(key: string, name: string): Term {
    let term = this.#terms.get(name);
    if (term === undefined) {
      const { a, b, shift } = hashKey(key);
      term = { a, b, shift, scan: 0, local: 0, wordId: NOT_LOOKED_UP, key, name };
      this.#terms.set(name, term);
    }
    return term;
  }
}

function emptySlots(count: number): (Form | undefined)[] {
  // oxlint-disable-next-line unicorn/no-new-array -- Array.from is ten times slower
  return new Array<Form | undefined>(count).fill(undefined);
}
