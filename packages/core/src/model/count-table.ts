import { mix } from '../hashing.ts';

/** How many integers of a row are its key, and how many follow as counts. */
export interface RowShape {
  keyLength: 2 | 4;
  countLength: number;
}

/** An unsigned hash of a key. It orders a table's rows and divides counting into shards. */
export function hashOfKey(k0: number, k1: number, k2: number, k3: number): number {
  return mix(mix(Math.imul(k0, 0x9e3779b1) ^ k1) + Math.imul(k2, 0x27d4eb2f) + Math.imul(k3, 0x165667b1)) >>> 0;
}

export function hashOfRow(rows: Int32Array, at: number, { keyLength }: RowShape): number {
  return hashOfKey(rows[at], rows[at + 1], keyLength > 2 ? rows[at + 2] : 0, keyLength > 2 ? rows[at + 3] : 0);
}

/** Counts by integer key, read-only. Its two arrays are stored as they are, so a model opens without indexing. */
export class CountTable {
  readonly shape: RowShape;
  readonly rowLength: number;
  readonly size: number;
  /** In order of their keys' hashes. */
  readonly rows: Int32Array;
  /** The first row whose hash starts with each prefix, and then `size`. */
  readonly directory: Int32Array;
  readonly #shift: number;

  constructor(shape: RowShape, rows: Int32Array, directory?: Int32Array) {
    this.shape = shape;
    this.rowLength = shape.keyLength + shape.countLength;
    this.rows = rows;
    this.size = rows.length / this.rowLength;
    // One or two rows a prefix.
    this.#shift = Math.clz32(Math.max(2, this.size)) + 1;
    this.directory = directory ?? this.#buildDirectory();
  }

  /** The number of the row with this key, or -1. */
  find(k0: number, k1: number, k2: number = 0, k3: number = 0): number {
    const { rows, rowLength, directory } = this;
    const prefix = hashOfKey(k0, k1, k2, k3) >>> this.#shift;
    for (let row = directory[prefix], end = directory[prefix + 1]; row < end; row++) {
      const at = row * rowLength;
      if (rows[at] !== k0 || rows[at + 1] !== k1) continue;
      if (this.shape.keyLength === 2 || (rows[at + 2] === k2 && rows[at + 3] === k3)) return row;
    }
    return -1;
  }

  count(row: number, column: number): number {
    return this.rows[row * this.rowLength + this.shape.keyLength + column];
  }

  /** Copies a row's counts; zeros for row -1. */
  readCounts(row: number, counts: Int32Array): void {
    const start = row * this.rowLength + this.shape.keyLength;
    for (let column = 0; column < counts.length; column++) counts[column] = row < 0 ? 0 : this.rows[start + column];
  }

  /** The table of the rows that pass a test. */
  filter(keeps: (row: number) => boolean): CountTable {
    const kept = new Int32Array(this.rows.length);
    let length = 0;
    for (let row = 0; row < this.size; row++) {
      if (!keeps(row)) continue;
      for (let at = row * this.rowLength; at < (row + 1) * this.rowLength; at++) kept[length++] = this.rows[at];
    }
    return new CountTable(this.shape, kept.slice(0, length));
  }

  #buildDirectory(): Int32Array {
    const directory = new Int32Array(2 ** (32 - this.#shift) + 1);
    for (let at = 0; at < this.rows.length; at += this.rowLength) {
      directory[(hashOfRow(this.rows, at, this.shape) >>> this.#shift) + 1]++;
    }
    for (let prefix = 1; prefix < directory.length; prefix++) directory[prefix] += directory[prefix - 1];
    return directory;
  }
}
