export type Leaf = [path: string, value: unknown];

/** Each value with its dotted path. An array's items share its path; an empty array or object is a null. */
export function metaLeaves(meta: object): Leaf[] {
  const leaves: Leaf[] = [];
  const visit = (path: string, value: unknown): void => {
    if (typeof value !== 'object' || value === null) leaves.push([path, value]);
    else if (Object.keys(value).length === 0) leaves.push([path, null]);
    else if (Array.isArray(value)) for (const item of value) visit(path, item);
    else for (const [name, item] of Object.entries(value)) visit(`${path}.${name}`, item);
  };
  for (const [name, value] of Object.entries(meta)) visit(name, value);
  return leaves;
}

export function isScalar(value: unknown): value is string | number | boolean {
  return value !== null && value !== undefined;
}
