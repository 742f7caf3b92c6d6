import type { KeywordDocument } from '@keytruss/core';
import type { ParseContext } from './format.ts';
import { checkRecordSize, plainText } from './parse-record.ts';

/** What the bibliographic formats have in common. An empty string or list stands for a missing value. */
export interface Citation {
  id?: string;
  title: string;
  text: string;
  language?: string;
  version?: number;
  authorKeywords: string[];
  /** Terms that the database's indexers chose. */
  indexTerms: string[];
  meta: Record<string, string | number | string[] | undefined>;
}

const PLACEHOLDER =
  /^\[?(not available|in process citation|no (abstract|title) available|(publisher: )?abstract available from the publisher)\.?\]?\.?$/i;
const TRUNCATION_MARK = /\(ABSTRACT TRUNCATED( AT \d+ WORDS)?\)/g;

export function collapseSpaces(text: string): string {
  // Most texts need nothing, and looking for that is several times faster than replacing.
  return (/[\t\r\n]| {2}/.test(text) ? text.replace(/[ \t\r\n]+/g, ' ') : text).trim();
}

/** A title without the square brackets that mark a translation. A placeholder is no title. */
export function cleanTitle(title = ''): string {
  if (PLACEHOLDER.test(title)) return '';
  const inner = /^\[(.*)\](\.?)$/s.exec(title);
  // In "[3H]Thymidine uptake [letter]" the outer brackets are not a pair.
  return inner && !/^[^[]*\]/.test(inner[1]) ? inner[1] + inner[2] : title;
}

export function cleanAbstract(text = ''): string {
  return PLACEHOLDER.test(text) ? '' : text.replace(TRUNCATION_MARK, '').trim();
}

export function yearIn(date = ''): number | undefined {
  const year = /(?<!\d)[12]\d{3}(?!\d)/.exec(date);
  return year ? Number(year[0]) : undefined;
}

/** `pieceBytes` is the size of the citation's source, which spares measuring all but the largest records. */
export function toDocument(citation: Citation, context: ParseContext, pieceBytes: number): KeywordDocument {
  const { options, fallbackId } = context;
  const { title, text, language, version, authorKeywords, indexTerms } = citation;
  const document: KeywordDocument = { id: citation.id || fallbackId, title: plainText(title, options) };
  if (text) document.text = plainText(text, options);
  const keywords = (options.indexTerms ? [...authorKeywords, ...indexTerms] : authorKeywords).filter(Boolean);
  if (keywords.length > 0) document.keywords = [...new Set(keywords)];
  if (language) document.language = language;
  if (version !== undefined) document.version = version;
  const meta = Object.entries(citation.meta).filter(([, value]) => (Array.isArray(value) ? value.length > 0 : value));
  if (meta.length > 0) document.meta = Object.fromEntries(meta);
  if (options.maxRecordBytes !== undefined || pieceBytes > 256 * 1024) {
    checkRecordSize(document.id, Buffer.byteLength(JSON.stringify(document)), options);
  }
  return document;
}
