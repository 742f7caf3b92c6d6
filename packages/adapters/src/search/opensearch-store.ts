import { KeywordError } from '@keytruss/core';
import type { DocumentStore, Failure, HeldDocument, Operation, Source } from './engine.ts';
import { type HttpClient, isPassingStatus, toJson } from './http-client.ts';
import { sendInParts, TOO_LARGE } from './send-in-parts.ts';

interface ItemError {
  type: string;
  reason: string;
  caused_by?: ItemError;
}

interface FetchedItem {
  found?: boolean;
  error?: ItemError;
  _source?: Source;
  _seq_no: number;
  _primary_term: number;
}

interface BulkItem {
  status: number;
  error?: ItemError;
}

/** Under the 10 MB that small hosted clusters accept. */
const PART_BYTES = 8 * 1024 * 1024;

// A plain partial update would merge the old scores into the new, and could not remove a field.
const PATCH_SCRIPT =
  'for (field in params.fields.entrySet()) { ' +
  'if (field.value == null) { ctx._source.remove(field.key); } else { ctx._source[field.key] = field.value; } }';

/** Errors with a 4xx status that are the index's state, or a race, and no fault of the document. */
const PASSING_ERRORS = new Set([
  'version_conflict_engine_exception',
  'document_missing_exception',
  'cluster_block_exception',
  'index_closed_exception',
  'index_not_found_exception',
]);

function describe({ type, reason, caused_by: cause }: ItemError): string {
  return `${type}: ${reason}${cause ? ` (${describe(cause)})` : ''}`;
}

function bulkEntry({ kind, address, held, source }: Operation): string {
  const action = { put: held ? 'index' : 'create', patch: 'update', delete: 'delete' }[kind];
  const header = `${toJson({ [action]: { _id: address.id, routing: address.routing, ...held?.handle } })}\n`;
  if (kind === 'delete') return header;
  const body = kind === 'put' ? source : { script: { source: PATCH_SCRIPT, params: { fields: source } } };
  return `${header}${toJson(body)}\n`;
}

/** Deleting a missing id has the status 404 but no `error`. */
function failureOf({ status, error }: BulkItem): Failure | undefined {
  if (!error) return undefined;
  const retryable = isPassingStatus(status) || PASSING_ERRORS.has(error.type);
  if (!retryable && (status === 401 || status === 403 || error.reason?.includes('cannot execute ['))) {
    throw new KeywordError('CONFLICT', `the search server does not permit our writes: ${describe(error)}`);
  }
  return { reason: describe(error), retryable };
}

/** An index of OpenSearch or Elasticsearch. A `required` one may not go missing: a write would recreate it unmapped. */
export function openSearchStore(client: HttpClient, index: string, required: boolean): DocumentStore {
  function heldIn(item: FetchedItem): HeldDocument | undefined {
    if (item.error?.type === 'index_not_found_exception' || item.error?.type === 'security_exception') {
      if (required) throw new KeywordError('CONFLICT', `cannot read the index ${index}: ${describe(item.error)}`);
    } else if (item.error) throw new KeywordError('UNAVAILABLE', describe(item.error));
    if (!item.found) return undefined;
    return { source: item._source ?? {}, handle: { if_seq_no: item._seq_no, if_primary_term: item._primary_term } };
  }

  return {
    async read(addresses, fields) {
      if (addresses.length === 0) return [];
      const { status, body } = await client.ask<{ docs: FetchedItem[] }>({
        method: 'POST',
        path: `/${index}/_mget?_source_includes=${fields.join(',')}`,
        body: { docs: addresses.map(({ id, routing }) => ({ _id: id, routing })) },
        tolerate: required ? [] : [403],
      });
      return status === 403 ? [] : body.docs.map(heldIn);
    },

    apply: (operations) =>
      sendInParts(operations.map(bulkEntry), PART_BYTES, async (part) => {
        const reply = await client.change<{ items?: Record<string, BulkItem>[] }>({
          method: 'POST',
          path: `/${index}/_bulk?filter_path=items.*.status,items.*.error`,
          body: part.join(''),
          tolerate: [413],
        });
        if (!reply) return part.map(() => undefined);
        if (reply.status === 413) return TOO_LARGE;
        const { items = [] } = reply.body;
        if (items.length !== part.length) {
          throw new KeywordError('UNAVAILABLE', `the reply to ${part.length} operations had ${items.length} items`);
        }
        return items.map((item) => failureOf(Object.values(item)[0]));
      }),
  };
}
