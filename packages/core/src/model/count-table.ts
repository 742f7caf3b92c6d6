import { bitCount } from '../bit-count.ts';
import { mix } from '../hashing.ts';
import { prefetch } from '../prefetch.ts';
import { scratch } from '../scratch.ts';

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

const foundBuffer = scratch(Int32Array);
const indexBuffer = scratch(Int32Array);

/** Counts by integer key, read-only. Its two arrays are stored as they are, so a model opens without indexing. */
export class CountTable {
  readonly shape: RowShape;
  readonly rowLength: number;
  readonly size: number;
  /** In order of their keys' hashes. */
  readonly rows: Int32Array;
  /**
   * Two integers for each prefix of a hash: the first row with that prefix, and a bit for each value of the next five
   * bits that a row has. It is small enough to stay in the processor's cache, and turns most absent keys away.
   */
  readonly directory: Int32Array;
  readonly #shift: number;

  constructor(shape: RowShape, rows: Int32Array, directory?: Int32Array) {
    this.shape = shape;
    this.rowLength = shape.keyLength + shape.countLength;
    this.rows = rows;
    this.size = rows.length / this.rowLength;
    // Two to four rows a prefix.
    this.#shift = Math.clz32(Math.max(4, this.size)) + 2;
    const length = 2 * 2 ** (32 - this.#shift);
    this.directory = directory ?? this.#buildDirectory(length);
    if (this.directory.length !== length) throw new RangeError('a directory does not fit its table');
  }

  /** The number of the row with this key, or -1. */
  find(k0: number, k1: number, k2: number = 0, k3: number = 0): number {
    const hash = hashOfKey(k0, k1, k2, k3);
    const { rows, rowLength, shape } = this;
    for (let row = this.#earliestRow(hash); row >= 0 && row < this.size; row++) {
      if (this.#hasKey(row, k0, k1, k2, k3)) return row;
      if (hashOfRow(rows, row * rowLength, shape) > hash) break;
    }
    return -1;
  }

  /** `find` for `count` keys that lie one after another, which is quicker. Holds until the next call. */
  findAll(keys: Int32Array, count: number): Int32Array {
    const { rowLength, shape } = this;
    const { keyLength } = shape;
    const found = foundBuffer(count);
    const indexes = indexBuffer(2 * count);
    for (let key = 0; key < count; key++) {
      found[key] = hashOfRow(keys, key * keyLength, shape);
      indexes[key] = 2 * (found[key] >>> this.#shift);
    }
    prefetch(this.directory, indexes, count);
    let length = 0;
    for (let key = 0; key < count; key++) {
      const row = this.#earliestRow(found[key]);
      found[key] = row;
      indexes[length] = row * rowLength;
      indexes[length + 1] = row * rowLength + rowLength - 1;
      length += 2 & ~(row >> 31);
    }
    prefetch(this.rows, indexes, length);
    for (let key = 0, at = 0; key < count; key++, at += keyLength) {
      if (found[key] < 0) continue;
      const k2 = keyLength > 2 ? keys[at + 2] : 0;
      const k3 = keyLength > 2 ? keys[at + 3] : 0;
      if (this.#hasKey(found[key], keys[at], keys[at + 1], k2, k3)) continue;
      found[key] = this.find(keys[at], keys[at + 1], k2, k3);
    }
    return found;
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

  #hasKey(row: number, k0: number, k1: number, k2: number, k3: number): boolean {
    const { rows } = this;
    const at = row * this.rowLength;
    const startsAlike = rows[at] === k0 && rows[at + 1] === k1;
    return startsAlike && (this.shape.keyLength === 2 || (rows[at + 2] === k2 && rows[at + 3] === k3));
  }

  /** The first row that can have this hash, which is nearly always the one that does; or -1 if none has it. */
  #earliestRow(hash: number): number {
    const at = 2 * (hash >>> this.#shift);
    const upToHash = this.directory[at + 1] << (31 - ((hash >>> (this.#shift - 5)) & 31));
    return (this.directory[at] + bitCount(upToHash << 1)) | ~(upToHash >> 31);
  }

  #buildDirectory(length: number): Int32Array {
    const directory = new Int32Array(length);
    for (let row = this.size - 1; row >= 0; row--) {
      const hash = hashOfRow(this.rows, row * this.rowLength, this.shape);
      const at = 2 * (hash >>> this.#shift);
      directory[at] = row;
      directory[at + 1] |= 1 << (hash >>> (this.#shift - 5));
    }
    return directory;
  }
}
