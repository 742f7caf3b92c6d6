type TypedArray = Uint8Array | Uint16Array | Int32Array | Float32Array | Float64Array;

const LARGE = 1 << 20;

/**
 * A buffer that is reused from one document to the next. Each call gives an array of at least `length` items with
 * arbitrary content, valid until the next call. The memory that a huge document needed is let go at a small one.
 */
export function scratch<Items extends TypedArray>(Type: new (length: number) => Items): (length: number) => Items {
  let items = new Type(0);
  return (length) => {
    const wasteful = items.length > LARGE && items.length > length * 16;
    if (items.length < length || wasteful) items = new Type(length > LARGE ? length : 2 * length);
    return items;
  };
}
