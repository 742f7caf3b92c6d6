import { hashKey } from '../hashing.ts';
import type { PhraseTable } from '../text/phrase-table.ts';

/** Phrases that are never keywords, in any variant. */
export class BlockList {
  readonly #keys: ReadonlySet<string>;
  /** Spares building the key of every phrase. */
  readonly #hashes: ReadonlySet<number>;

  constructor(keys: readonly string[]) {
    this.#keys = new Set(keys);
    this.#hashes = new Set(keys.map((key) => hashKey(key).a));
  }

  /** The blocked ones among a document's phrases. */
  within(phrases: PhraseTable): number[] {
    const blocked: number[] = [];
    for (let phrase = 0; this.#keys.size > 0 && phrase < phrases.count; phrase++) {
      if (this.#hashes.has(phrases.hashes[2 * phrase]) && this.#keys.has(phrases.keyOf(phrase))) blocked.push(phrase);
    }
    return blocked;
  }
}
