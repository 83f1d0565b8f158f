import { expect, it } from 'vitest';
import { createMemory } from './memory.ts';
import { parseMemory } from './memory-schema.ts';

it('keeps a sound memory whole, with any field that an import brought', () => {
  const memory = createMemory({ when: '2021-06', extra: { constructor: 'kept' }, place: { name: 'Hull' } });
  expect(parseMemory(structuredClone(memory))).toEqual(memory);
});

it('names the field that is wrong', () => {
  expect(() => parseMemory(createMemory({ when: '2021-02-30' }))).toThrow(/“when”.*not a real date/);
  expect(() => parseMemory(createMemory({ place: { name: '', latitude: 91 } }))).toThrow(/place\.latitude/);
  expect(() => parseMemory(null)).toThrow(/record/);
});
