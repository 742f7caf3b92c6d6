import { type KeywordDocument, lengthOf } from '../records.ts';
import { hashOfId } from './corpus.ts';

interface Entry<Item> {
  hash: number;
  document: Item;
}

/** So that no few documents, however long or short, are a sample. */
function costOf(document: KeywordDocument): number {
  return Math.max(1500, lengthOf(document));
}

/** The documents of lowest id hash that fit a budget of characters: the same ones in whatever order they come. */
export class Sample<Item extends KeywordDocument> {
  readonly #budget: number;
  #entries: Entry<Item>[] = [];
  #cost = 0;
  /** The hash of the first document that did not fit. */
  #ceiling = Number.POSITIVE_INFINITY;

  constructor(budget: number) {
    this.#budget = budget;
  }

  add(document: Item): void {
    const hash = hashOfId(document.id);
    if (hash >= this.#ceiling) return;
    this.#entries.push({ hash, document });
    this.#cost += costOf(document);
    if (this.#cost > 2 * this.#budget) this.#trim();
  }

  documents(): Item[] {
    this.#trim();
    return this.#entries.map(({ document }) => document);
  }

  #trim(): void {
    this.#entries.sort((a, b) => a.hash - b.hash || (a.document.id < b.document.id ? -1 : 1));
    this.#cost = 0;
    for (const { hash, document } of this.#entries) {
      this.#cost += costOf(document);
      if (this.#cost <= this.#budget) continue;
      this.#ceiling = hash;
      break;
    }
    this.#entries = this.#entries.filter(({ hash }) => hash < this.#ceiling);
  }
}
