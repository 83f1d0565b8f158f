import { expect, it } from 'vitest';
import { legibleIn } from './legible.ts';

/** Tesseract's table for lines of `word:confidence`. */
function textOf(...lines: string[]) {
  const rows = lines.flatMap((line, at) =>
    line.split(' ').map((each) => [5, 1, 1, 1, at, 0, 0, 0, 0, 0, ...each.split(':').reverse()].join('\t')),
  );
  return legibleIn(rows.join('\n')).text;
}

it('keeps the sure lines, with their plain words and without their stray marks', () => {
  expect(textOf('Return:96 ferry:0 ticket:93 |:90 ~x{:5', 'wWe:40 ERs:80 aeeS:12 nl:31', '£12.50:91')).toBe(
    'Return ferry ticket £12.50',
  );
});

it('takes one certain word for writing, and no scrap', () => {
  expect(textOf('EXIT:95')).toBe('EXIT');
  for (const scrap of ['eat:92', 'Nile:78', '0000:96', '———:99']) expect(textOf(scrap)).toBe('');
});
