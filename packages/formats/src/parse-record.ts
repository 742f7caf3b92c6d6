import { type InputRecord, type KeywordDocument, KeywordError, MAX_RECORD_BYTES } from '@keytruss/core';
import * as z from 'zod/mini';
import { decodeUtf8 } from './decode-utf8.ts';
import { isObject, valueAt } from './field-path.ts';
import { htmlToText } from './html.ts';
import type { RecordOptions } from './read-options.ts';

const prose = z.optional(z.union([z.string(), z.array(z.string()), z.number()], 'must be a string'));
const integer = z.union(
  [
    z.int('must be an integer'),
    z.pipe(z.string().check(z.regex(/^\d{1,15}$/, 'must be an integer')), z.transform(Number)),
  ],
  'must be an integer',
);
const ID_RULE = 'must be a string, or an integer below 2^53';

export const identitySchema = z.object({
  id: z.optional(z.union([z.string(), z.int(ID_RULE)], ID_RULE)),
  version: z.optional(integer),
  deleted: z.optional(z.boolean('must be true or false')),
});

export const contentSchema = z.object({
  title: prose,
  text: prose,
  keywords: z.optional(z.union([z.array(z.unknown()), z.string()], 'must be a list of strings')),
  language: z.optional(z.string('must be a language code')),
  meta: z.optional(z.custom<Record<string, unknown>>(isObject, 'must be an object')),
});

/** Deeper nesting would overflow the stack of whatever serialises the record. */
const MAX_META_DEPTH = 100;

function invalid(message: string, cause?: unknown): KeywordError {
  return new KeywordError('INVALID_RECORD', message, { cause });
}

function validate<Schema extends z.ZodMiniType>(schema: Schema, value: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(value);
  if (error) throw invalid(error.issues.map(({ path, message }) => `${path.join('.')} ${message}`).join('; '));
  return data;
}

function nestsDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => nestsDeeper(child, levels - 1));
}

/** The terms of a list typed as one string: split at semicolons, bars or lines, or failing those at commas outside brackets. */
export function splitTerms(list: string): string[] {
  return list
    .split(/[;|\n]/.test(list) ? /[;|\n]/ : /,(?![^()]{0,200}\))/)
    .map((term) => term.trim())
    .filter(Boolean);
}

/** Throws when a record of this many bytes is over the limit. */
export function checkRecordSize(id: string | undefined, bytes: number, options: RecordOptions): void {
  const limit = options.maxRecordBytes ?? MAX_RECORD_BYTES;
  if (bytes <= limit) return;
  const name = id ? `record ${id.slice(0, 200)}` : 'the record';
  throw new KeywordError('RECORD_TOO_LARGE', `${name} is too large: ${bytes} bytes, over the limit of ${limit}`);
}

/** A title or text as the extractor sees it. */
export function plainText(source: string, options: RecordOptions): string {
  return options.markup === 'html' ? htmlToText(source) : source;
}

function toDocument(id: string, value: Record<string, unknown>, options: RecordOptions): KeywordDocument {
  const { titleField = 'title', textField, metaFields = [] } = options;
  const content = validate(contentSchema, {
    title: valueAt(value, titleField),
    text: textField
      ? valueAt(value, textField)
      : valueAt(value, 'text') || (valueAt(value, 'abstract') ?? valueAt(value, 'text')),
    keywords: valueAt(value, options.keywordsField ?? 'keywords'),
    language: valueAt(value, options.languageField ?? 'language'),
    meta: valueAt(value, 'meta'),
  });
  if (content.title === undefined && content.text === undefined) {
    const found = Object.keys(value).slice(0, 12).join(', ').slice(0, 200) || 'no fields';
    const wanted = `${titleField} or ${textField ?? 'text'}`;
    throw invalid(`a document needs ${wanted}, and this has ${found}; --title-field and --text-field name others`);
  }
  const document: KeywordDocument = { id };
  for (const field of ['title', 'text'] as const) {
    const source = content[field];
    if (source === undefined) continue;
    document[field] = plainText(Array.isArray(source) ? source.join('\n\n') : String(source), options);
  }
  // Only strings are labels. Extracted keywords are objects, and a model must never learn from its own output.
  if (typeof content.keywords === 'string') document.keywords = splitTerms(content.keywords);
  else if (content.keywords) document.keywords = content.keywords.filter((keyword) => typeof keyword === 'string');
  if (content.language) document.language = content.language;
  if (metaFields.length > 0) {
    document.meta = { ...content.meta, ...Object.fromEntries(metaFields.map((path) => [path, valueAt(value, path)])) };
  } else if (content.meta) document.meta = content.meta;
  if (nestsDeeper(document.meta, MAX_META_DEPTH)) throw invalid(`meta nests deeper than ${MAX_META_DEPTH} levels`);
  return document;
}

/** As `parseRecord`, for a value that is already parsed. Its size is that of its JSON, unless `bytes` gives it. */
export function toRecord(
  value: unknown,
  options: RecordOptions = {},
  fallbackId?: string,
  bytes?: number,
): InputRecord {
  if (!isObject(value)) throw invalid('a record must be a JSON object');
  const identity = validate(identitySchema, {
    id: options.idField ? valueAt(value, options.idField) : (valueAt(value, 'id') ?? valueAt(value, 'pmid')),
    version: valueAt(value, options.versionField ?? 'version'),
    deleted: valueAt(value, 'deleted'),
  });
  const id = String(identity.id ?? '').trim() === '' ? fallbackId : String(identity.id);
  if (id === undefined) throw invalid(`the record needs ${options.idField ?? 'an id'}; --id-field names another field`);
  if (bytes !== undefined) checkRecordSize(id, bytes, options);
  const record: InputRecord = identity.deleted ? { id, deleted: true } : toDocument(id, value, options);
  if (identity.version !== undefined) record.version = identity.version;
  if (bytes === undefined) checkRecordSize(id, Buffer.byteLength(JSON.stringify(record)), options);
  return record;
}

export function parseJson(bytes: Uint8Array): unknown {
  const json = decodeUtf8(bytes);
  try {
    return JSON.parse(json);
  } catch (cause) {
    throw invalid(`not valid JSON: ${(cause as Error).message}`, cause);
  }
}

/**
 * Turns the bytes of one JSON value into a record, or throws a `KeywordError` that names the field at fault.
 * A record without an id gets `fallbackId`, and is refused if there is none.
 */
export function parseRecord(bytes: Uint8Array, options: RecordOptions = {}, fallbackId?: string): InputRecord {
  let value: unknown;
  try {
    value = parseJson(bytes);
  } catch (error) {
    checkRecordSize(fallbackId, bytes.length, options);
    throw error;
  }
  return toRecord(value, options, fallbackId, bytes.length);
}
