import { hashText, SECRET_SEEDS } from '../hashing.ts';
import { slotCountFor } from './slot-count.ts';

const SLOT_LENGTH = 3;

/**
 * A positive number for each of up to `capacity` words, which are known by a 64-bit hash. A look-up reads memory in one
 * place where a `Map` follows several pointers, each of which is a wait for a word that is seldom met.
 */
export class WordNumbers {
  /** Open addressing. A slot is a number, or 0 if it is free, and then the halves of its word's hash. */
  readonly #slots: Int32Array;
  readonly #mask: number;

  constructor(capacity: number) {
    this.#mask = slotCountFor(capacity) - 1;
    this.#slots = new Int32Array((this.#mask + 1) * SLOT_LENGTH);
  }

  /** 0 for a word that has none. */
  get(word: string): number {
    return this.#slots[this.#slotOf(word)];
  }

  set(word: string, number: number): void {
    this.#slots[this.#slotOf(word)] = number;
  }

  clear(): void {
    this.#slots.fill(0);
  }

  /** The word's slot, or a free one that now has its hash. */
  #slotOf(word: string): number {
    const slots = this.#slots;
    const a = hashText(word, SECRET_SEEDS[0]);
    const b = hashText(word, SECRET_SEEDS[1]);
    for (let slot = a & this.#mask; ; slot = (slot + 1) & this.#mask) {
      const at = slot * SLOT_LENGTH;
      if (slots[at] === 0) {
        slots[at + 1] = a;
        slots[at + 2] = b;
      }
      if (slots[at + 1] === a && slots[at + 2] === b) return at;
    }
  }
}
