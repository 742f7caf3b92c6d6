import fc from 'fast-check';
import { beforeAll, expect, it } from 'vitest';
import { inventedCorpus } from '../testing/corpus.ts';
import { trainModel } from '../training/train-model.ts';
import { decodeModel, encodeModel } from './model-file.ts';

let bytes;
beforeAll(async () => {
  bytes = Buffer.from(await trainModel(() => [inventedCorpus(40)]));
});

it('writes back the bytes that it read, also from an unaligned buffer', () => {
  const unaligned = Buffer.concat([Buffer.alloc(1), bytes]).subarray(1);
  expect(bytes.equals(encodeModel(decodeModel(unaligned)))).toBe(true);
});

it('says that a newer format needs an upgrade, and that another file is no model', () => {
  const newer = Buffer.from(bytes);
  newer.writeUInt32LE(2, 8);
  expect(() => decodeModel(newer)).toThrow(/version 2 is newer .* upgrade/);
  expect(() => decodeModel(Buffer.from('{"id": "1", "text": "no model"}'))).toThrow(/not a Keytruss model/);
});

it('refuses every cut, changed or lengthened file with a clear error', () => {
  const place = fc.oneof(fc.nat(40), fc.nat(bytes.length - 1));
  const damaged = fc.oneof(
    place.map((length) => bytes.subarray(0, length)),
    fc
      .tuple(place, fc.integer({ min: 1, max: 255 }))
      .map(([at, bits]) => Buffer.from(bytes).fill(bytes[at] ^ bits, at, at + 1)),
    fc.uint8Array({ minLength: 1 }).map((more) => Buffer.concat([bytes, more])),
  );
  fc.assert(
    fc.property(damaged, (file) => {
      expect(() => decodeModel(file)).toThrow(expect.objectContaining({ code: 'INVALID_MODEL' }));
    }),
    { seed: 5, numRuns: 500 },
  );
});
