import { createReadStream, existsSync, readFileSync } from 'node:fs';
import { finished } from 'node:stream/promises';
import { KeywordError } from '@keytruss/core';
import type { InputFile } from './list-files.ts';

export type Bytes = AsyncIterable<Buffer>;

/** How much of a file is enough to tell its format, and to find the header of a table. */
export const HEAD_BYTES: number = 64 * 1024;
const BLOCK_BYTES = 256 * 1024;
/** Compressed bytes inflated at a time, which bounds the memory that a highly compressed file can take. */
const INFLATE_BYTES = 64 * 1024;

/** Reads ahead until `isEnough` or the end. Gives what it read, and the whole stream again, a failure included. */
export async function peek(bytes: Bytes, isEnough: (head: Buffer) => boolean): Promise<[Buffer, Bytes]> {
  const iterator = bytes[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  let failure: unknown;
  try {
    while (!isEnough(head)) {
      const next = await iterator.next();
      if (next.done) break;
      head = Buffer.concat([head, next.value]);
    }
  } catch (error) {
    if (head.length === 0) throw error;
    failure = error;
  }
  async function* again(): Bytes {
    try {
      yield head;
      if (failure) throw failure;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return [head, again()];
}

/** Driven by hand, since a failing stream drops what it has buffered: here, the records just before the damage. */
async function* gunzip(bytes: Bytes): Bytes {
  const { createGunzip } = await import('node:zlib');
  const inflated: Buffer[] = [];
  const stream = createGunzip({ chunkSize: BLOCK_BYTES }).on('data', (block) => inflated.push(block));
  let failure: Error | undefined;
  let wake = (): void => {};
  const ended = finished(stream).catch((error) => {
    failure = error;
    wake();
  });
  try {
    for await (const block of bytes) {
      for (let start = 0; start < block.length && !failure; start += INFLATE_BYTES) {
        await new Promise<void>((resolve) => {
          wake = resolve;
          stream.write(block.subarray(start, start + INFLATE_BYTES), () => resolve());
        });
        yield* inflated.splice(0);
      }
      if (failure) break;
    }
    stream.end();
    await ended;
    yield* inflated;
  } finally {
    stream.destroy();
  }
  if (!failure) return;
  throw new KeywordError('INVALID_FILE', `the gzip data is cut off or corrupt (${failure.message})`, {
    cause: failure,
  });
}

async function* transcode(bytes: Bytes, encoding: string): Bytes {
  const decoder = new TextDecoder(encoding, { fatal: true });
  for await (const block of bytes) yield Buffer.from(decoder.decode(block, { stream: true }));
  yield Buffer.from(decoder.decode());
}

/** The MD5 of a file as it is on disk, in hexadecimal. */
export async function fileChecksum(path: string): Promise<string> {
  const hash = (await import('node:crypto')).createHash('md5');
  for await (const block of createReadStream(path, { highWaterMark: 4 * BLOCK_BYTES })) hash.update(block);
  return hash.digest('hex');
}

async function isCutOffGzip(path: string): Promise<boolean> {
  try {
    for await (const _ of gunzip(createReadStream(path)));
    return false;
  } catch (error) {
    return ((error as Error).cause as NodeJS.ErrnoException | undefined)?.code === 'Z_BUF_ERROR';
  }
}

/** Refuses a file that differs from its `.md5`. One that is merely cut off is sound up to the cut, and fails there. */
async function checkMd5(path: string): Promise<void> {
  if (!existsSync(`${path}.md5`)) return;
  const listing = readFileSync(`${path}.md5`, 'latin1');
  if (listing.toLowerCase().includes(await fileChecksum(path)) || (await isCutOffGzip(path))) return;
  throw new KeywordError('INVALID_FILE', `its checksum is not the one in ${path}.md5; download both again`);
}

function storedBlocks({ path, size }: InputFile): Bytes | Buffer[] {
  if (path === '-') return process.stdin;
  // For a folder of small files, a stream each would cost more than the extraction.
  if (size !== undefined && size < BLOCK_BYTES) return [readFileSync(path)];
  return createReadStream(path, { highWaterMark: BLOCK_BYTES });
}

/** A file's content as UTF-8, checked and unzipped. `onRead` hears how many bytes were taken from the disk. */
export async function fileBytes(
  file: InputFile,
  encoding: string | undefined,
  onRead: (bytes: number) => void,
): Promise<Bytes> {
  if (file.path !== '-') await checkMd5(file.path);
  async function* stored(): Bytes {
    for await (const block of storedBlocks(file)) {
      onRead(block.length);
      yield block;
    }
  }
  const [head, bytes] = await peek(stored(), ({ length }) => length >= 2);
  const content = head[0] === 0x1f && head[1] === 0x8b ? gunzip(bytes) : bytes;
  return encoding ? transcode(content, encoding) : content;
}
