import { KeywordError } from '@keytruss/core';

export const FORMAT_NAMES = ['jsonl', 'json', 'pubmed-xml', 'medline', 'ris', 'csv', 'markdown', 'text'] as const;
export const MARKUPS = ['none', 'html'] as const;

export type FormatName = (typeof FORMAT_NAMES)[number];

/** How a user's own shape becomes a record. A field is a dotted path in JSON, and a column name in a table. */
export interface RecordOptions {
  idField?: string;
  titleField?: string;
  textField?: string;
  keywordsField?: string;
  languageField?: string;
  versionField?: string;
  /** Fields to copy into `meta`. */
  metaFields?: readonly string[];
  /** `html` reads the title and text as HTML. */
  markup?: (typeof MARKUPS)[number];
  /** Defaults to 2 MB. */
  maxRecordBytes?: number;
}

export interface ReadOptions extends RecordOptions {
  /** Found from each file's content by default. */
  format?: FormatName;
  /** A label of the Encoding Standard, such as `windows-1252`. Defaults to UTF-8. */
  encoding?: string;
  /** Count a database's index terms (MeSH, Emtree, Keywords Plus) among the known keywords. */
  indexTerms?: boolean;
  /** Accept NLM files whose numbers have gaps, or that belong to several baselines. */
  allowGaps?: boolean;
  /** Reject a record that has no id, rather than name it `<path>:<record number>`. */
  requireIds?: boolean;
}

function isEncoding(label: string): boolean {
  try {
    return Boolean(new TextDecoder(label));
  } catch {
    return false;
  }
}

/** Throws unless the options can be used. */
export function checkReadOptions(options: ReadOptions): void {
  const check = <Name extends keyof ReadOptions>(
    name: Name,
    expected: string,
    accepts: (value: NonNullable<ReadOptions[Name]>) => boolean,
  ): void => {
    const value = options[name];
    if (value === undefined || accepts(value)) return;
    throw new KeywordError('INVALID_OPTION', `${name} must be ${expected}; got ${JSON.stringify(value)}`);
  };
  check('format', `one of ${FORMAT_NAMES.join(', ')}`, (name) => FORMAT_NAMES.includes(name));
  check('markup', `one of ${MARKUPS.join(', ')}`, (name) => MARKUPS.includes(name));
  check('encoding', 'an encoding such as windows-1252 or utf-16le', isEncoding);
  check('maxRecordBytes', 'an integer of 1 or more', (bytes) => Number.isInteger(bytes) && bytes > 0);
}
