import fc from 'fast-check';
import { expect, it } from 'vitest';
import { WordNumbers } from './word-numbers.ts';

it('answers as a Map would when filled to its capacity, and forgets when cleared', () => {
  const word = fc.oneof(fc.string({ unit: fc.constantFrom('a', 'b', 'é'), maxLength: 4 }), fc.constant('constructor'));
  fc.assert(
    fc.property(fc.array(fc.tuple(word, fc.integer({ min: 1 }))), fc.array(word), (entries, others) => {
      const expected = new Map(entries);
      const table = new WordNumbers(expected.size);
      for (const [key, number] of entries) {
        for (const other of others) table.get(other);
        table.set(key, number);
      }
      const asked = [...expected.keys(), ...others];
      expect(asked.map((key) => table.get(key))).toEqual(asked.map((key) => expected.get(key) ?? 0));
      table.clear();
      expect(asked.map((key) => table.get(key))).toEqual(asked.map(() => 0));
    }),
    { seed: 7 },
  );
});
