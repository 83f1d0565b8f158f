import { expect, it } from 'vitest';
import { read } from '../testing/files.ts';

const raw = String.raw;

it.each([
  [raw`It cost 3\.50\!`, { text: 'It cost 3.50!' }],
  [raw`2\*3\*4\.`, { text: '2*3*4.', markup: 'plain' }],
  [`# Sums\\!\n\n\\# of people?\n\\>:\\(`, { title: 'Sums!', text: '# of people?\n>:(', markup: 'plain' }],
  [raw`# 2\*3\*4`, { text: '2*3*4', markup: 'plain' }],
  [raw`**Cold**\. f\*\*k \[sic\]`, { text: raw`**Cold**. f\*\*k [sic]` }],
  [raw`- \- 5 degrees, mid\-May`, { text: raw`- \- 5 degrees, mid-May` }],
  ['`2\\*3 \\\\.` [map](https://example\\.com/\\_a)', { text: '`2*3 \\.` [map](https://example.com/_a)' }],
])('reads Day One’s %s', async (text, expected) => {
  const { drafts } = await read({ 'J.json': { entries: [{ creationDate: '2021-03-03T10:00:00Z', text }] } });
  expect(
    drafts.map((one) => ({ title: one.title ?? undefined, text: one.text, markup: one.markup })),
  ).toEqual([expected]);
});
