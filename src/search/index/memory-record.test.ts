import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromColumns, toColumns } from './memory-record.ts';

const word = fc.constantFrom('', 'Leeds', 'pPriya', '海');
const record = fc.record(
  {
    id: fc.string(),
    when: fc.constantFrom(null, '1666', '2021-03-04T05:06'),
    sequence: fc.maxSafeNat(),
    journal: word,
    kind: fc.constantFrom('entry', 'message'),
    author: fc.option(word),
    starred: fc.boolean(),
    tags: fc.array(word),
    mentions: fc.array(word),
    photoCount: fc.nat(2),
    otherFiles: fc.array(fc.constantFrom('audio', 'file')),
    textWidth: fc.nat(200),
    coordinates: fc.constantFrom(null, [53.801, -1.549]),
    days: fc.array(fc.integer({ min: -700_000, max: 3_000_000 })),
    minute: fc.integer({ min: -1, max: 1439 }),
    endsInQuestion: fc.boolean(),
    passageCount: fc.nat(),
  },
  { noNullPrototype: true },
);

test('records come back whole from their columns', () => {
  const comeBack = fc.property(fc.array(record), (records) => {
    const { columns, numbers } = toColumns(records);
    expect(fromColumns(JSON.parse(JSON.stringify(columns)), numbers)).toEqual(records);
  });
  fc.assert(comeBack, { seed: 1 });
});
