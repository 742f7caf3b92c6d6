import { KeywordError } from '@keytruss/core';
import { type Bytes, HEAD_BYTES, peek } from './file-bytes.ts';
import type { FormatName, ReadOptions } from './read-options.ts';
import { findHeader } from './table-header.ts';

/** A line that is a whole JSON object. */
const JSON_LINE = /^\{\s*".*\}\s*$/;

/** Files that would otherwise be misread as one plain text, with what to do instead. */
const UNSUPPORTED: [RegExp, string][] = [
  [/^PK\p{Cc}{2}/u, 'this is a zip archive or a workbook; unzip it, or save it as CSV'],
  [/^%PDF-/, 'this is a PDF; save its text first'],
  [/^<\?xml(?![^]*<html)/, 'this XML is not from PubMed; export PubMed XML, RIS or CSV'],
  [/^FN (Clarivate|Thomson|ISI)/, "this is Web of Science's plain text; export RIS or a tab-delimited file"],
  [/^@\w+\{[^\s,]*,\s*$/m, 'this is BibTeX; export RIS or CSV'],
  [/^%0 \w/, "this is EndNote's tagged form; export RIS"],
];

function jsonLayout(start: string): 'json' | 'jsonl' | undefined {
  const lines = start.split(/[\r\n]+/);
  const wholeObjects = lines.filter((line) => JSON_LINE.test(line)).length;
  const isList = /^\[\s*(\{|\]\s*$)/.test(start);
  const hasOnlyReturns = start.includes('\r') && !start.includes('\n');
  // A bad first line must not turn the whole file into one plain text.
  if (!isList && wholeObjects >= lines.length / 3) return hasOnlyReturns ? 'json' : 'jsonl';
  if (isList || (/^\{(\s*".*[,[{])?\s*$/.test(lines[0]) && lines.length > 1)) return 'json';
  return /^\{\s*"/.test(start) ? 'jsonl' : undefined;
}

function isTable(head: Buffer, options: ReadOptions): boolean {
  const header = findHeader(head, options);
  if (!header || header.names.length < 2) return false;
  // Prose can start with "Title, ..." too, but goes on in long phrases.
  const isTerse = header.names.every((name) => name.split(' ').length <= 3);
  return header.isExport || (isTerse && (header.line === 1 || Object.keys(header.columns).length > 1));
}

function formatOf(path: string, head: Buffer, options: ReadOptions): FormatName {
  const extension = /\.(\w+)(\.gz)?$/.exec(path.toLowerCase())?.[1] ?? '';
  const start = head.toString().trimStart();
  if (/^(\xff\xfe|\xfe\xff)/.test(head.toString('latin1', 0, 2))) {
    throw new KeywordError('INVALID_FILE', `this is UTF-16; give --encoding utf-16${head[0] === 0xff ? 'le' : 'be'}`);
  }
  // Markdown can quote any of the others.
  if (/^(md|markdown)$/.test(extension)) return 'markdown';
  const json = jsonLayout(start);
  if (json) return json;
  if (start.startsWith('<') && /<Pubmed(ArticleSet|Article|BookArticle)\b/.test(start)) return 'pubmed-xml';
  if (/^PMID- *\d+\s+^[A-Z]{2,4} *- /m.test(start)) return 'medline';
  if (/^TY {1,2}- /m.test(start)) return 'ris';
  for (const [pattern, advice] of UNSUPPORTED) if (pattern.test(start)) throw new KeywordError('INVALID_FILE', advice);
  if (/^(csv|tsv|tab)$/.test(extension)) return 'csv';
  if (extension === 'json') return 'json';
  if (/^(jsonl|ndjson)$/.test(extension) || (path === '-' && start === '')) return 'jsonl';
  if (/^(xml|nbib|medline|ris)$/.test(extension)) {
    throw new KeywordError('INVALID_FILE', `no records of a .${extension} file are in it; is it empty or cut off?`);
  }
  if ((/^html?$/.test(extension) || /^<(!doctype )?html/i.test(start)) && options.markup === undefined) {
    throw new KeywordError('INVALID_FILE', 'this is HTML; give --markup html');
  }
  return isTable(head, options) ? 'csv' : 'text';
}

/** A file's format, from its content before its name, since `.txt` can be several. Gives the content back. */
export async function detectFormat(path: string, content: Bytes, options: ReadOptions): Promise<[FormatName, Bytes]> {
  if (options.format) return [options.format, content];
  // One JSON line settles it, so that a slow pipe is answered line by line.
  const isEnough = (head: Buffer): boolean => head.length >= HEAD_BYTES || /^\{.*\}\r?\n/.test(head.toString());
  const [head, bytes] = await peek(content, isEnough);
  return [formatOf(path, head.subarray(0, HEAD_BYTES), options), bytes];
}
