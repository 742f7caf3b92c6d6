import { type Bytes, peek } from './file-bytes.ts';
import type { FormatName, ReadOptions } from './read-options.ts';

export async function detectFormat(path: string, content: Bytes, options: ReadOptions): Promise<[FormatName, Bytes]> {
  const [head, bytes] = await peek(content, ({ length }) => length > 0);
  return [options.format ?? (/^\s*\{/.test(head.toString()) || path.endsWith('.jsonl') ? 'jsonl' : 'text'), bytes];
}
