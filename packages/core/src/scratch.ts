type TypedArray = Uint8Array | Uint16Array | Int32Array | Float32Array | Float64Array;

/**
 * A buffer that is reused from one document to the next. Each call gives an array of at least `length` items with
 * arbitrary content, valid until the next call. A long document gets an array of its own, which goes when it does.
 */
export function scratch<Items extends TypedArray>(Type: new (length: number) => Items): (length: number) => Items {
  // Room for any abstract. Pages that are never touched take no memory.
  const reused = new Type(1 << 17);
  // Keep this tiny, with no named constant. V8 inlines up to 27 bytes of bytecode early enough to compile the address
  // of `reused` into the caller's loops, which is worth a sixth of the time of `dens` in `npm run bench`.
  return (length) => (length >> 17 ? new Type(length) : reused);
}
