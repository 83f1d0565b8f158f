import { expect, it } from 'vitest';
import { mergeRecords } from './merge-records.ts';

const sound = { collection: 'settings', id: 'settings', value: { theme: 'dark' } };
const misshapen = { ...sound, value: { keptOut: 'Anna' } };

it('repairs a record of the wrong shape from a backup, and lets none spoil a sound one', () => {
  expect(mergeRecords([misshapen], [sound])).toEqual([sound]);
  expect(mergeRecords([sound], [misshapen])).toEqual([]);
  expect(mergeRecords([], [misshapen])).toEqual([misshapen]);
});
