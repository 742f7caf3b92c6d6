import type { Versioned } from './chunks.ts';

/** More than the 30,000 records of an NLM file and its deletions, so that such a file is always judged whole. */
const MAX_HELD = 50_000;

/**
 * Keeps one entry per PMID of a file: that of the highest version, and of those the last. The winner may come last,
 * so entries are held until the file ends. Entries without a PMID version pass straight through.
 */
export class LatestVersions<Item extends Versioned> {
  readonly #held = new Map<string, Item>();
  /** Versions above 1, which are rare, outlive a release: a lower one never follows them. */
  readonly #highest = new Map<string, number>();

  get isHolding(): boolean {
    return this.#held.size > 0;
  }

  /** Takes a file's next entries, and gives those that are now settled. */
  settle(entries: Item[], isEnd: boolean): Item[] {
    const passed = entries.filter((entry) => {
      const { id, pmidVersion } = entry;
      if (pmidVersion === undefined) return true;
      if (pmidVersion < (this.#highest.get(id) ?? 0)) return false;
      if (pmidVersion > 1) this.#highest.set(id, pmidVersion);
      this.#held.delete(id);
      this.#held.set(id, entry);
      return false;
    });
    if (!isEnd && this.#held.size < MAX_HELD) return passed;
    const released = [...this.#held.values(), ...passed];
    this.#held.clear();
    return released;
  }
}
