import { once } from 'node:events';
import { open, stat } from 'node:fs/promises';
import { KeywordError } from '@keytruss/core';

/** Where lines of text go. */
export interface TextOutput {
  write(text: string): Promise<void>;
  /** The bytes in it so far. */
  readonly size: number;
  /** Resolves once they would survive a power cut. */
  sync(): Promise<void>;
  close(): Promise<void>;
}

/** Opens a file to write after its first `keepBytes`, which a checkpoint vouches for. What follows them is dropped. */
export async function openTextFile(path: string, keepBytes = 0): Promise<TextOutput> {
  if (keepBytes > 0 && ((await stat(path).catch(() => undefined))?.size ?? 0) < keepBytes) {
    const message = `${path} is missing or shorter than the checkpoint left it; restore it, or delete the checkpoint`;
    throw new KeywordError('CONFLICT', message);
  }
  const handle = await open(path, keepBytes > 0 ? 'a' : 'w');
  if (keepBytes > 0) await handle.truncate(keepBytes);
  let size = keepBytes;
  return {
    get size() {
      return size;
    },
    async write(text) {
      if (text === '') return;
      const bytes = Buffer.from(text);
      await handle.appendFile(bytes);
      size += bytes.length;
    },
    sync: () => handle.datasync(),
    close: () => handle.close(),
  };
}

/** A stream that stays open, such as standard output. No checkpoint can vouch for it. */
export function streamOutput(stream: NodeJS.WritableStream): TextOutput {
  return {
    size: 0,
    async write(text) {
      if (text !== '' && !stream.write(text)) await once(stream, 'drain');
    },
    sync: async () => {},
    close: async () => {},
  };
}
