import { describePlace, type Rejection } from '@keytruss/formats';
import { printable } from '@keytruss/pipeline/printable';

const BAR_WIDTH = 24;
const TERMINAL_INTERVAL_MS = 200;
const LOG_INTERVAL_MS = 30_000;
const MAX_REJECTIONS_SHOWN = 20;

/** 1234567 as `1,234,567`. `toLocaleString` would add 15 ms to the start of the process. */
export function formatCount(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function formatDuration(seconds: number): string {
  if (seconds < 60) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** A share from 0 to 1 as points, such as `33.4`. */
export function formatPercent(share: number): string {
  return (100 * share).toFixed(1);
}

/** Progress on stderr: a bar on a terminal, and otherwise a line now and then, for logs. */
export class Progress {
  readonly #startedAt = Date.now();
  readonly #stream: NodeJS.WriteStream;
  #shownAt = this.#startedAt;
  #isDrawn = false;
  #records = 0;
  #rejections = 0;
  #step = '';

  constructor(stream: NodeJS.WriteStream = process.stderr) {
    this.#stream = stream;
  }

  get seconds(): number {
    return (Date.now() - this.#startedAt) / 1000;
  }

  /** Counts more records. `share` is how much of the whole job is done, from 0 to 1, where that is known. */
  advance(records: number, share?: number): void {
    this.#records += records;
    const { isTTY, columns } = this.#stream;
    if (Date.now() - this.#shownAt < (isTTY ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS)) return;
    this.#shownAt = Date.now();
    let line = `${formatCount(this.#records)} records, ${formatCount(this.#records / this.seconds)}/s`;
    if (share) {
      const bar = '█'.repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
      const left = formatDuration((this.seconds * (1 - share)) / share);
      line = `${isTTY ? `${bar} ` : ''}${Math.floor(share * 100)}%, ${line}, ${left} left`;
    }
    this.#stream.write(isTTY ? `\r${line.slice(0, (columns || 80) - 1)}\x1b[K` : `${line}\n`);
    this.#isDrawn = isTTY;
  }

  /** Shows what a job that counts no records is doing. A log gets a line for each new step. */
  step(name: string, share?: number): void {
    const { isTTY } = this.#stream;
    const percent = share === undefined ? '' : ` ${Math.floor(share * 100)}%`;
    if (isTTY) this.#stream.write(`\r${name}${percent}, ${formatDuration(this.seconds)}\x1b[K`);
    else if (name !== this.#step) this.#stream.write(`${name}\n`);
    this.#step = name;
    this.#isDrawn = isTTY;
  }

  /** Takes the bar off the screen, until the next `advance`. Call it before other output, and at the end. */
  clear(): void {
    if (this.#isDrawn) this.#stream.write('\r\x1b[K');
    this.#isDrawn = false;
  }

  /** Prints a line that stays. */
  note(line: string): void {
    this.clear();
    this.#stream.write(`${printable(line)}\n`);
  }

  /** Prints a rejected record's place and reason, unless many have been printed already. */
  reject(rejection: Rejection): void {
    this.#rejections++;
    if (this.#rejections <= MAX_REJECTIONS_SHOWN) this.note(`${describePlace(rejection)}: ${rejection.reason}`);
    else if (this.#rejections === MAX_REJECTIONS_SHOWN + 1) this.note('further rejected records are only counted');
  }
}
