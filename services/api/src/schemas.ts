import { DECOMPOSITIONS, type ExtractionOptions, METHOD_NAMES, resolveOptions, UNITS } from '@keytruss/core';
import * as z from 'zod/mini';
import { MAX_BATCH_DOCUMENTS } from './limits.ts';
import { Refusal } from './refusal.ts';

const oneOf = (values: readonly string[]): z.ZodMiniType => z.enum(values, `must be one of ${values.join(', ')}`);
const phrases = z.array(z.string('must be a string'), 'must be a list of strings');

/** The types of the options. Their ranges are for `resolveOptions` to check. */
const OPTION_TYPES: Record<keyof ExtractionOptions, z.ZodMiniType> = {
  method: oneOf(METHOD_NAMES),
  top: z.union([z.number(), z.string()], 'must be a count, a share such as 33%, or elbow'),
  unit: oneOf(UNITS),
  decomposition: oneOf(DECOMPOSITIONS),
  window: z.int('must be an integer'),
  posFilter: z.boolean('must be true or false'),
  minScore: z.number('must be a number'),
  language: z.string('must be a language code'),
  stopWords: phrases,
  blockPhrases: phrases,
};
const OPTION_NAMES = Object.keys(OPTION_TYPES);

export const optionsSchema = z.partial(
  z.strictObject(OPTION_TYPES, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `has no ${issue.keys[0]}; the options are ${OPTION_NAMES.join(', ')}`
        : 'must be an object',
  }),
);

/** The documents are checked one by one, so that a bad one costs no other its result. */
export const documentsSchema = z
  .array(z.unknown(), 'must be a list')
  .check(z.maxLength(MAX_BATCH_DOCUMENTS, `must be at most ${MAX_BATCH_DOCUMENTS}; send them in several requests`));

/** Throws a refusal that names the field at fault, starting from `name`. */
export function validate<Schema extends z.ZodMiniType>(schema: Schema, value: unknown, name: string): z.output<Schema> {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [{ code, path, message }] = error.issues;
  const isTooMany = code === 'too_big' && path.length === 0;
  throw new Refusal(isTooMany ? 'REQUEST_TOO_LARGE' : 'INVALID_REQUEST', `${[name, ...path].join('.')} ${message}`);
}

/** Everything in a query is text. A list is given by repeating its name. */
function queryValue(name: string, query: URLSearchParams): unknown {
  if (OPTION_TYPES[name as keyof ExtractionOptions] === phrases) return query.getAll(name);
  const text = query.get(name) ?? '';
  return /^(true|false|-?(0|[1-9]\d*)(\.\d+)?)$/.test(text) ? JSON.parse(text) : text;
}

/** The options of a request: those of its query, then those among the body's fields, then those in its `options`. */
export function requestOptions(query: URLSearchParams, body: Record<string, unknown>): ExtractionOptions {
  const given: Record<string, unknown> = Object.fromEntries(
    [...query.keys()].map((name) => [name, queryValue(name, query)]),
  );
  for (const name of OPTION_NAMES) {
    // A document's language is no option: one that we do not support is flagged, not refused.
    if (body[name] !== undefined && (name !== 'language' || 'documents' in body)) given[name] = body[name];
  }
  if (body.options) Object.assign(given, validate(optionsSchema, body.options, 'options'));
  if (Object.keys(given).length > 0) resolveOptions(validate(optionsSchema, given, 'options') as ExtractionOptions);
  return given;
}
