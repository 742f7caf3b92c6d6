/** What goes in. It needs a `title` or a `text`; either may be empty. */
export interface KeywordDocument {
  id: string;
  title?: string;
  text?: string;
  /** Known keywords: labels for training and evaluation. They never influence extraction. */
  keywords?: string[];
  language?: string;
  /** Decides which of two records with one id is newer, where both have it. */
  version?: number;
  meta?: Record<string, unknown>;
}

export interface Deletion {
  id: string;
  deleted: true;
  version?: number;
}

export type InputRecord = KeywordDocument | Deletion;

export interface Keyword {
  /** Exactly `document[field].slice(start, end)`, in UTF-16 units. */
  text: string;
  /** The same for case, plural, hyphen and apostrophe variants, in every document. */
  key: string;
  /** Finite and above 0. */
  score: number;
  field: 'title' | 'text';
  start: number;
  end: number;
  /** The abbreviation or long form that the document gives for this keyword. */
  aliases?: string[];
}

/** Only the pipeline gives `dead-lettered`: for the empty result of a document that it could not extract. */
export type Warning = 'unsupported-language' | 'window-narrowed' | 'dead-lettered';

export interface KeywordResult {
  id?: string;
  /** Best first. */
  keywords: Keyword[];
  method: string;
  /** The id of the model used; `none` for a method that needs no model. */
  model: string;
  meta?: Record<string, unknown>;
  warnings?: Warning[];
}

export function isDeletion(record: object): record is Deletion {
  return 'deleted' in record && record.deleted === true;
}

/** The length of a document's title and text together, in UTF-16 units. */
export function lengthOf({ title, text }: Partial<KeywordDocument>): number {
  return (title?.length ?? 0) + (text?.length ?? 0);
}

/** The default limit on a whole record, `meta` included, in bytes of UTF-8. */
export const MAX_RECORD_BYTES: number = 2 * 1024 * 1024;
