import { KeywordError } from '@keytruss/core';
import { FORMAT_VERSION } from './engine.ts';
import { byName, type Field, type OurField } from './fields.ts';
import type { SearchSettings } from './search-settings.ts';

interface Property {
  type?: string;
  enabled?: boolean;
  dynamic?: string;
  [setting: string]: unknown;
}

export interface Mapping {
  _meta?: { keytruss?: number };
  _source?: { enabled?: boolean; includes?: string[]; excludes?: string[] };
  _routing?: { required?: boolean };
  dynamic?: boolean | string;
  properties?: Record<string, Property>;
}

// Lucene refuses a document with a term of more than 32 kB; such a value is stored, but is no facet.
const TERM = { type: 'keyword', ignore_above: 8000 };

const OUR_PROPERTIES: Record<OurField, Property> = {
  id: TERM,
  keywords: { ...TERM, fields: { lower: { ...TERM, normalizer: 'lowercase' }, words: { type: 'text' } } },
  keys: TERM,
  scores: { type: 'rank_features' },
  model: TERM,
  version: { type: 'long' },
  revision: { type: 'long' },
};

const ALL_PROPERTIES: Record<Field, Property> = {
  ...OUR_PROPERTIES,
  title: { type: 'text' },
  text: { type: 'text' },
  // Stored and never parsed, so that it can have any names and types.
  meta: { type: 'object', enabled: false },
  facets: TERM,
  created: { type: 'boolean' },
};

export const LEDGER_DEFINITION: object = {
  // Hidden, so that a search of `pubmed*` doesn't find the entries.
  settings: { 'index.hidden': true },
  mappings: { dynamic: false },
};

export function ownMapping({ fields }: SearchSettings): Mapping {
  return { _meta: { keytruss: FORMAT_VERSION }, dynamic: false, properties: byName(ALL_PROPERTIES, fields) };
}

function fits(held: Property, wanted: Property): boolean {
  if (wanted.type !== 'object') return held.type === wanted.type;
  return held.enabled === false || held.type === 'flattened' || held.type === 'flat_object';
}

/** The fields that we write and the mapping lacks. Throws with every conflict, so that nothing is written. */
export function missingProperties(mapping: Mapping, settings: SearchSettings, ours: boolean): Record<string, Property> {
  const wanted = Object.entries(
    byName(ours || settings.allow.create ? ALL_PROPERTIES : OUR_PROPERTIES, settings.fields),
  );
  const held = new Map(Object.entries(mapping.properties ?? {}));
  const conflicts = wanted.flatMap(([name, property]) => {
    const found = held.get(name);
    if (!found || fits(found, property)) return [];
    const needed = property.type === 'object' ? 'an object that is not indexed' : property.type;
    return `${name} is mapped as ${found.type ?? 'object'}, not ${needed} (choose another name with --search-fields)`;
  });
  const { enabled, includes, excludes } = mapping._source ?? {};
  if (enabled === false || includes?.length || excludes?.length) {
    conflicts.push('its _source leaves fields out, which an update would lose');
  }
  if (mapping._routing?.required && !settings.routingTemplate) conflicts.push('it requires --search-routing');
  if (conflicts.length > 0) {
    throw new KeywordError(
      'CONFLICT',
      `mapping conflict in ${settings.index}, nothing written: ${conflicts.join('; ')}`,
    );
  }
  return Object.fromEntries(wanted.filter(([name]) => !held.has(name)));
}
