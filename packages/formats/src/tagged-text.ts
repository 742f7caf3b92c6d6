import { decodeUtf8 } from './decode-utf8.ts';
import type { Boundaries } from './split-pieces.ts';

/** A tag with its value's lines: the rest of its own, then those that follow without a tag. */
export interface TaggedField {
  tag: string;
  lines: string[];
}

/** What can stand before a line: LF, CR, or the last byte of a byte order mark where files were joined. */
const LINE_STARTS = new Set([0x0a, 0x0d, 0xbf]);

/** A piece starts at each line that has this tag. */
export function boundariesAtTag(tag: string): Boundaries {
  const width = tag.length + 4;
  const start = new RegExp(`^${tag} {0,2}-`);
  const next = (block: Buffer, from: number): number => {
    for (let at = block.indexOf(tag, from + 1); at >= 0; at = block.indexOf(tag, at + 1)) {
      if (LINE_STARTS.has(block[at - 1]) && start.test(block.toString('latin1', at, at + width))) return at;
    }
    return -1;
  };
  return { next, width };
}

/** The fields of a record. `tagPattern` matches the start of a line that has a tag, and captures the tag. */
export function taggedFields(piece: Buffer, tagPattern: RegExp): TaggedField[] {
  const fields: TaggedField[] = [];
  for (const line of decodeUtf8(piece).split(/\r\n?|\n/)) {
    const match = tagPattern.exec(line);
    const value = line.slice(match?.[0].length).trim();
    if (match) fields.push({ tag: match[1], lines: [] });
    if (value) fields.at(-1)?.lines.push(value);
  }
  return fields;
}

/** The values of the first of these tags that has any, each with its lines joined. */
export function valuesOf(fields: readonly TaggedField[], ...tags: string[]): string[] {
  for (const wanted of tags) {
    const found = fields.filter(({ tag, lines }) => tag === wanted && lines.length > 0);
    if (found.length > 0) return found.map(({ lines }) => lines.join(' '));
  }
  return [];
}
