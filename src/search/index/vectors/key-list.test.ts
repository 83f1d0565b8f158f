import fc from 'fast-check';
import { expect, it } from 'vitest';
import { KeyList } from './key-list.ts';

it('finds every key that it holds, and no other, when many share a bucket', () => {
  const keys = [0, 1, 2].flatMap((low) => [0, 1, 2, 3].map((high) => high * 2 ** 48 + low));
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...keys), { maxLength: 60, size: 'max' }), (toggled) => {
      const list = new KeyList();
      const held = new Set();
      for (const key of toggled) {
        if (held.delete(key)) list.remove(list.slotOf(key));
        else list.push(held.add(key) && key);
        expect(new Set(list.keys)).toEqual(held);
        expect(keys.map((each) => list.slotOf(each))).toEqual(keys.map((each) => list.keys.indexOf(each)));
      }
    }),
    { seed: 5, numRuns: 40 },
  );
});
