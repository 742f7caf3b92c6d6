import fc from 'fast-check';
import { expect, it } from 'vitest';
import { CountTable, hashOfKey } from './count-table.ts';

it.each([2, 4])('finds keys of %i integers, singly and in a batch, as a search of every row would', (keyLength) => {
  const key = fc.array(fc.integer({ min: -20, max: 20 }), { minLength: keyLength, maxLength: keyLength });
  const keys = fc.uniqueArray(key, { selector: String, maxLength: 300, size: 'max' });
  const hashOf = ([k0, k1, k2 = 0, k3 = 0]) => hashOfKey(k0, k1, k2, k3);
  fc.assert(
    fc.property(keys, keys, (held, others) => {
      const sorted = held.toSorted((a, b) => hashOf(a) - hashOf(b));
      const table = new CountTable(
        { keyLength, countLength: 1 },
        Int32Array.from(sorted.flatMap((row) => [...row, 7])),
      );
      const asked = [...others, ...held];
      const names = sorted.map(String);
      const expected = asked.map((wanted) => names.indexOf(String(wanted)));
      expect(asked.map((wanted) => table.find(...wanted))).toEqual(expected);
      expect([...table.findAll(Int32Array.from(asked.flat()), asked.length).subarray(0, asked.length)]).toEqual(
        expected,
      );
    }),
    { seed: 5, numRuns: 50 },
  );
});
