export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function property(object: Record<string, unknown>, name: string): unknown {
  if (Object.hasOwn(object, name)) return object[name];
  const lowerName = name.toLowerCase();
  for (const key in object) if (key.trim().toLowerCase() === lowerName) return object[key];
  return undefined;
}

/**
 * The value at a dotted path, in any letter case; null counts as missing. On an array, a number picks one item, and
 * a name is looked up in every item. A key that itself holds dots is found too.
 */
export function valueAt(value: unknown, path: string): unknown {
  const dot = path.indexOf('.');
  const step = dot < 0 ? path : path.slice(0, dot);
  const descend = (child: unknown): unknown => (dot < 0 ? (child ?? undefined) : valueAt(child, path.slice(dot + 1)));
  if (Array.isArray(value)) {
    return /^\d+$/.test(step) ? descend(value[Number(step)]) : value.flatMap((item) => valueAt(item, path) ?? []);
  }
  if (!isObject(value)) return undefined;
  return descend(property(value, step)) ?? (dot < 0 ? undefined : (property(value, path) ?? undefined));
}
