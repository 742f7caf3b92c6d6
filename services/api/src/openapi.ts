import { resolveOptions } from '@keytruss/core';
import { contentSchema, identitySchema } from '@keytruss/formats';
import * as z from 'zod/mini';
import manifest from '../../../package.json' with { type: 'json' };
import { STATUS_OF_CODE } from './refusal.ts';
import { documentsSchema, optionsSchema } from './schemas.ts';

type JsonSchema = z.core.JSONSchema.BaseSchema;

const keyword = z.object({
  text: z.string(),
  key: z.string(),
  score: z.number(),
  field: z.enum(['title', 'text']),
  start: z.int(),
  end: z.int(),
  aliases: z.optional(z.array(z.string())),
});

export const resultSchema = z.object({
  id: z.optional(z.string()),
  keywords: z.array(keyword),
  method: z.string(),
  model: z.string(),
  meta: z.optional(z.record(z.string(), z.unknown())),
  warnings: z.optional(z.array(z.string())),
});

const failureSchema = z.object({
  index: z.optional(z.int()),
  error: z.object({ code: z.enum(Object.keys(STATUS_OF_CODE)), message: z.string() }),
});

function jsonSchema(schema: z.ZodMiniType): JsonSchema {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return rest;
}

const ref = (name: string): JsonSchema => ({ $ref: `#/components/schemas/${name}` });
const json = (schema: object): object => ({ 'application/json': { schema } });
const object = (properties: object, required: string[] = []): object => ({ type: 'object', properties, required });
const TEXT = { 'text/plain': { schema: { type: 'string' } } };

function operation(operationId: string, summary: string, content: object, more: object = {}): object {
  const responses = {
    200: { description: summary, content },
    default: { description: 'A refusal; `error.code` says which', content: json(ref('Failure')) },
  };
  return { operationId, summary, responses, ...more };
}

/** The OpenAPI document. What it says of requests comes from the schemas that check them. */
export function describeApi(): object {
  const options = jsonSchema(optionsSchema);
  const defaults: Record<string, unknown> = resolveOptions();
  const parameters = Object.entries(options.properties ?? {}).map(([name, schema]) => ({
    name,
    in: 'query',
    schema: { ...(schema as JsonSchema), default: defaults[name] },
  }));
  const single = { allOf: [ref('Document'), object({ options: ref('Options') })] };
  const documents = { ...jsonSchema(documentsSchema), items: ref('Document') };
  const results = { type: 'array', items: { anyOf: [ref('Result'), ref('Deletion'), ref('Failure')] } };
  const taking = (content: object): object => ({ parameters, requestBody: { required: true, content } });
  const open = { security: [] };
  return {
    openapi: '3.1.0',
    info: { title: 'Keytruss', version: manifest.version, description: manifest.description },
    security: [{}, { token: [] }],
    paths: {
      '/v1/extract': {
        post: operation(
          'extract',
          'The keywords of a document, or of each in a batch',
          json({ anyOf: [ref('Result'), ref('Deletion'), results, object({ results }, ['results'])] }),
          taking(json({ anyOf: [single, documents, object({ documents, options: ref('Options') }, ['documents'])] })),
        ),
      },
      '/v1/explain': {
        post: operation('explain', 'A result with its reasons and graph', json(ref('Result')), taking(json(single))),
      },
      '/v1/records': {
        post: operation(
          'records',
          'The first documents of a file',
          json(object({ documents, notes: { type: 'array', items: { type: 'string' } } })),
          {
            ...taking({ 'application/octet-stream': {} }),
            parameters: [{ name: 'name', in: 'query', schema: { type: 'string' } }],
          },
        ),
      },
      '/v1/model': { get: operation('model', 'The model in use', json({ type: 'object' })) },
      '/v1/pipeline': { get: operation('pipeline', 'The state of the pipeline', json({ type: 'object' })) },
      '/healthz': { get: operation('health', 'The process is alive', TEXT, open) },
      '/readyz': { get: operation('readiness', 'It takes requests', TEXT, open) },
      '/metrics': { get: operation('metrics', 'Prometheus metrics', TEXT) },
    },
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: {
        Document: jsonSchema(z.extend(identitySchema, contentSchema.shape)),
        Options: options,
        Result: jsonSchema(resultSchema),
        Deletion: jsonSchema(z.object({ id: z.string(), deleted: z.literal(true) })),
        Failure: jsonSchema(failureSchema),
      },
    },
  };
}
