import {
  buildExtractor,
  type Deletion,
  type ExtractionOptions,
  type Extractor,
  isDeletion,
  type KeywordDocument,
  type Model,
} from '@keytruss/core';
import { isObject, parseJson, type ReadOptions, toRecord } from '@keytruss/formats';
import { readUpload } from './read-upload.ts';
import { failureOf, Refusal } from './refusal.ts';
import { documentsSchema, requestOptions, validate } from './schemas.ts';

/** Each takes a request's body and query, and gives the value of its response. */
export type Operations = Record<'extract' | 'explain' | 'records', (body: Buffer, query: URLSearchParams) => unknown>;

/** An extractor keeps a vocabulary, so only those of the latest few sets of options are kept. */
const MAX_EXTRACTORS = 4;

/** Nothing is stored, so a document needs no id. */
function recordOf(value: unknown, reading: ReadOptions, bytes?: number): Partial<KeywordDocument> | Deletion {
  const record = toRecord(value, reading, '', bytes);
  if (record.id !== '') return record;
  if (isDeletion(record)) throw new Refusal('INVALID_RECORD', 'a deletion needs an id');
  return { ...record, id: undefined };
}

export function createOperations(defaults: ExtractionOptions, reading: ReadOptions, model: Model): Operations {
  const extractors = new Map<string, Extractor>();

  function extractorFor(options: ExtractionOptions): Extractor {
    const key = JSON.stringify(options);
    const extractor = extractors.get(key) ?? buildExtractor({ ...defaults, ...options }, model);
    extractors.delete(key);
    if (extractors.size === MAX_EXTRACTORS) extractors.delete([...extractors.keys()][0]);
    extractors.set(key, extractor);
    return extractor;
  }

  function extractOne(extractor: Extractor, value: unknown, bytes?: number): object {
    const record = recordOf(value, reading, bytes);
    return isDeletion(record) ? { id: record.id, deleted: true } : extractor.extract(record);
  }

  function extractEach(extractor: Extractor, documents: unknown): object[] {
    return validate(documentsSchema, documents, 'documents').map((value, index) => {
      try {
        return extractOne(extractor, value);
      } catch (error) {
        return { index, ...failureOf(error) };
      }
    });
  }

  return {
    extract(body, query) {
      const value = parseJson(body);
      const fields = isObject(value) ? value : {};
      const extractor = extractorFor(requestOptions(query, fields));
      if (Array.isArray(value)) return extractEach(extractor, value);
      if ('documents' in fields) return { results: extractEach(extractor, fields.documents) };
      return extractOne(extractor, value, body.length);
    },

    async explain(body, query) {
      const value = parseJson(body);
      const options = requestOptions(query, isObject(value) ? value : {});
      // The page sends documents in our own form, whatever fields the server maps.
      const record = recordOf(value, {}, body.length);
      if (isDeletion(record)) throw new Refusal('INVALID_RECORD', 'a deletion has no keywords to explain');
      return (await import('@keytruss/core/explain')).explain(record, { ...defaults, ...options }, model);
    },

    records: (body, query) => readUpload(body, query.get('name') ?? 'upload', reading),
  };
}
