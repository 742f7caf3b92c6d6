import { KeywordError } from '@keytruss/core';

/** The fields that we keep on every document, in anyone's index. */
const OUR_FIELDS = {
  id: 'keytruss_id',
  keywords: 'keytruss_keywords',
  keys: 'keytruss_keys',
  scores: 'keytruss_scores',
  model: 'keytruss_model',
  version: 'keytruss_version',
  revision: 'keytruss_revision',
};

/** The further fields of a document that we created. */
const CONTENT_FIELDS = {
  title: 'title',
  text: 'text',
  meta: 'meta',
  facets: 'keytruss_meta',
  created: 'keytruss_created',
};

export type OurField = keyof typeof OUR_FIELDS;
export type Field = OurField | keyof typeof CONTENT_FIELDS;
export type FieldNames = Record<Field, string>;

export const OUR_FIELD_LIST: readonly OurField[] = Object.keys(OUR_FIELDS) as OurField[];

/** Reads `keywords=tags,title=headline` over the default names. */
export function parseFieldNames(list = ''): FieldNames {
  const names: FieldNames = { ...OUR_FIELDS, ...CONTENT_FIELDS };
  for (const pair of list.split(',').filter((item) => item.trim())) {
    const [, field, name] = /^\s*(\w+)\s*=\s*([a-z][\w-]*)\s*$/i.exec(pair) ?? [];
    if (!Object.hasOwn(names, field)) {
      throw new KeywordError(
        'INVALID_OPTION',
        `--search-fields takes field=name, with a name of letters, digits, - and _ and a field among ` +
          `${Object.keys(names).join(', ')}; got ${pair}`,
      );
    }
    names[field as Field] = name;
  }
  const repeated = Object.values(names).find((name, position, all) => all.indexOf(name) !== position);
  if (repeated) throw new KeywordError('INVALID_OPTION', `--search-fields gives two fields the name ${repeated}`);
  return names;
}

export function byName<Value>(values: Partial<Record<Field, Value>>, names: FieldNames): Record<string, Value> {
  return Object.fromEntries(Object.entries(values).map(([field, value]) => [names[field as Field], value]));
}
