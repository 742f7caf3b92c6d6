import type { KeywordDocument, KeywordResult } from '@keytruss/core';
import type { Engine, Source } from './engine.ts';
import { byName, type FieldNames, OUR_FIELD_LIST } from './fields.ts';
import { isScalar, metaLeaves } from './meta-leaves.ts';

const MAX_FACETS = 200;
const MAX_FACET_LENGTH = 256;

/** `meta` as `name=value` terms: one field, of one type, that makes any shape of `meta` usable in filters. */
function metaFacets(meta: Source): string[] {
  return metaLeaves(meta)
    .flatMap(([name, value]) => (isScalar(value) ? `${name}=${value}` : []))
    .filter((facet) => facet.length <= MAX_FACET_LENGTH)
    .slice(0, MAX_FACETS);
}

/** Our fields and, for a `whole` document, its content. An absent value is null, so that a patch clears the old one. */
export async function documentSource(
  { document, result, revision }: { document: KeywordDocument; result: KeywordResult; revision?: number },
  whole: boolean,
  engine: Engine,
  names: FieldNames,
): Promise<Source> {
  const { id, title = null, text = null, meta, version = null } = document;
  const ours = {
    id,
    keywords: result.keywords.map((keyword) => keyword.text),
    keys: result.keywords.map((keyword) => keyword.key),
    scores: engine.encodeScores(result.keywords),
    model: result.model,
    version,
    revision: revision ?? null,
  };
  if (!whole) return byName<unknown>(ours, names);
  const content = { title, text, meta: meta ? await engine.encodeMeta(meta) : null, facets: metaFacets(meta ?? {}) };
  if (engine.ours) return { id, ...byName<unknown>({ ...content, ...ours }, names) };
  return byName<unknown>({ ...content, ...ours, created: true }, names);
}

export function clearedSource(names: FieldNames): Source {
  return Object.fromEntries(OUR_FIELD_LIST.map((field) => [names[field], null]));
}
