import { hashOfKey, hashOfRow, type RowShape } from '../model/count-table.ts';

const FIRST_SLOTS = 1 << 12;

/**
 * Counts the keys whose hash lies in a range, exactly, in bounded memory. When it is full it gives up the upper half
 * of its range, which another pass must then count.
 */
export class Counter {
  /** The end of the range that is still counted. */
  to: number;
  /** A slot is a key, its counts, and a mark that it is in use. */
  cells: Int32Array;
  readonly #shape: RowShape;
  readonly #from: number;
  readonly #slotLength: number;
  readonly #maxBytes: number;
  #slotCount = FIRST_SLOTS;
  #size = 0;

  constructor(shape: RowShape, from: number, to: number, maxBytes: number) {
    this.#shape = shape;
    this.#from = from;
    this.to = to;
    this.#slotLength = shape.keyLength + shape.countLength + 1;
    this.#maxBytes = maxBytes;
    this.cells = new Int32Array(this.#slotCount * this.#slotLength);
  }

  /** Where this key's counts start in `cells`, which it may replace; -1 if the key is out of range. */
  countsOf(k0: number, k1: number, k2: number = 0, k3: number = 0): number {
    if (this.#size * 4 > this.#slotCount * 3) this.#makeRoom();
    const hash = hashOfKey(k0, k1, k2, k3);
    if (hash < this.#from || hash >= this.to) return -1;
    const { cells } = this;
    const { keyLength } = this.#shape;
    const slotLength = this.#slotLength;
    for (let slot = hash & (this.#slotCount - 1); ; slot = (slot + 1) & (this.#slotCount - 1)) {
      const at = slot * slotLength;
      if (cells[at + slotLength - 1] === 0) {
        cells[at + slotLength - 1] = 1;
        cells[at] = k0;
        cells[at + 1] = k1;
        if (keyLength > 2) {
          cells[at + 2] = k2;
          cells[at + 3] = k3;
        }
        this.#size++;
        return at + keyLength;
      }
      const matches = cells[at] === k0 && cells[at + 1] === k1;
      if (matches && (keyLength === 2 || (cells[at + 2] === k2 && cells[at + 3] === k3))) return at + keyLength;
    }
  }

  /** Visits where each key's counts start in `cells`. */
  forEach(visit: (counts: number) => void): void {
    for (let at = 0; at < this.cells.length; at += this.#slotLength) {
      if (this.cells[at + this.#slotLength - 1] !== 0) visit(at + this.#shape.keyLength);
    }
  }

  /** The rows that pass a test, in the order of a `CountTable`. */
  rows(keeps: (counts: number) => boolean): Int32Array {
    const { cells } = this;
    const kept: { at: number; hash: number }[] = [];
    this.forEach((counts) => {
      const at = counts - this.#shape.keyLength;
      if (keeps(counts)) kept.push({ at, hash: hashOfRow(cells, at, this.#shape) });
    });
    const byKey = (x: number, y: number): number =>
      cells[x] - cells[y] || cells[x + 1] - cells[y + 1] || cells[x + 2] - cells[y + 2] || cells[x + 3] - cells[y + 3];
    kept.sort((x, y) => x.hash - y.hash || byKey(x.at, y.at));
    const rowLength = this.#slotLength - 1;
    const rows = new Int32Array(kept.length * rowLength);
    for (const [row, { at }] of kept.entries()) rows.set(cells.subarray(at, at + rowLength), row * rowLength);
    return rows;
  }

  #makeRoom(): void {
    const old = this.cells;
    if (2 * old.byteLength <= this.#maxBytes) this.#slotCount *= 2;
    else this.to = this.#from + Math.ceil((this.to - this.#from) / 2);
    this.cells = new Int32Array(this.#slotCount * this.#slotLength);
    this.#size = 0;
    const { keyLength, countLength } = this.#shape;
    for (let at = 0; at < old.length; at += this.#slotLength) {
      if (old[at + this.#slotLength - 1] === 0) continue;
      const counts = this.countsOf(
        old[at],
        old[at + 1],
        keyLength > 2 ? old[at + 2] : 0,
        keyLength > 2 ? old[at + 3] : 0,
      );
      for (let column = 0; counts >= 0 && column < countLength; column++) {
        this.cells[counts + column] = old[at + keyLength + column];
      }
    }
  }
}
