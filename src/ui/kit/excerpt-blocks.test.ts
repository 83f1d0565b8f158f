import { expect, it } from 'vitest';
import { blocksIn, cellsOf, withoutMargin } from './excerpt-blocks.ts';
import { openingOf } from './plain-text.ts';

const TEXT = [
  '## Kiln',
  '- ```sh',
  '    # warm up',
  '      fire | log',
  '  ```',
  '| glaze | cone |',
  '|---|--:|',
  '| ash \\| clay | |',
  '',
  '> [!tip] Goggles',
  '> Always.',
].join('\n');

const between = (from: string, to: string) =>
  blocksIn(TEXT, { start: TEXT.indexOf(from), end: TEXT.indexOf(to) + to.length });
const slices = (spans: { start: number; end: number }[]) =>
  spans.map(({ start, end }) => TEXT.slice(start, end));

it('knows code for code when an excerpt begins inside it, and keeps its indents', () => {
  const [code] = between('# warm', 'log');
  expect([code?.kind, slices(withoutMargin(TEXT, code!.lines))]).toEqual([
    'code',
    ['# warm up', '  fire | log'],
  ]);
});

it('gives whole rows of a table, without the divider', () => {
  const [table] = between('cone', 'ash');
  expect(table?.lines.map((row) => slices(cellsOf(TEXT, row)).map((cell) => cell.trim()))).toEqual([
    ['glaze', 'cone'],
    ['ash \\| clay', ''],
  ]);
});

it('tells the blocks apart', () => {
  expect(between('## Kiln', 'Always.').map(({ kind }) => kind)).toEqual([
    'heading',
    'code',
    'table',
    'quote',
  ]);
});

it('leaves the marks of callouts, dividers and outlines out of a line of text', () => {
  expect(openingOf({ text: '> [!tip]- Goggles\n> Always.\n\t\t- ## Deep\n|---|' })).toBe(
    'Goggles Always. Deep',
  );
});
