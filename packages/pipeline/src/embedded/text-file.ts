import { once } from 'node:events';
import { appendFileSync, createReadStream, existsSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { KeywordError } from '@keytruss/core';

const ENDING_BYTES = 256;

/** A point in an output file: its size then, and its last bytes in Base64, by which the file is known again. */
export interface OutputMark {
  size: number;
  ending: string;
}

/** Where lines of text go. */
export interface TextOutput {
  write(lines: readonly string[]): Promise<void>;
  /** Where it ends now, unless nothing is in it. */
  mark(): OutputMark | undefined;
  /** Resolves once what was written would survive a power cut. */
  sync(): Promise<void>;
  close(): Promise<void>;
}

/** Whether a file still holds what it held at the mark. */
export async function reachesMark(path: string, { size, ending }: OutputMark): Promise<boolean> {
  if (!existsSync(path)) return false;
  const start = size - Buffer.byteLength(ending, 'base64');
  return (await buffer(createReadStream(path, { start, end: size - 1 }))).toString('base64') === ending;
}

/** Opens a file to write from its start, or from a checkpoint's mark. What follows is dropped. */
export async function openTextFile(path: string, from?: OutputMark): Promise<TextOutput> {
  if (from && !(await reachesMark(path, from))) {
    const message = `${path} is not as the checkpoint left it; restore it, or start again with a new checkpoint`;
    throw new KeywordError('CONFLICT', message);
  }
  const handle = await open(path, from ? 'a' : 'w');
  if (from) await handle.truncate(from.size);
  let mark = from;
  let scratch = Buffer.alloc(0);
  return {
    async write(lines) {
      if (lines.length === 0) return;
      // One reused buffer spares joining the lines, and the full collections that large garbage sets off.
      const mostBytes = lines.reduce((sum, line) => sum + 3 * line.length, 0);
      if (scratch.length < mostBytes) scratch = Buffer.allocUnsafe(2 * mostBytes);
      const bytes = scratch.subarray(
        0,
        lines.reduce((end, line) => end + scratch.write(line, end), 0),
      );
      // Sooner done than handed to another thread, where there are many small writes.
      appendFileSync(handle.fd, bytes);
      mark = { size: (mark?.size ?? 0) + bytes.length, ending: bytes.subarray(-ENDING_BYTES).toString('base64') };
    },
    mark: () => mark,
    sync: () => handle.datasync(),
    close: () => handle.close(),
  };
}

/** A stream that stays open, such as standard output. No checkpoint can vouch for it. */
export function streamOutput(stream: NodeJS.WritableStream): TextOutput {
  return {
    async write(lines) {
      if (lines.length > 0 && !stream.write(lines.join(''))) await once(stream, 'drain');
    },
    mark: () => undefined,
    sync: async () => {},
    close: async () => {},
  };
}
