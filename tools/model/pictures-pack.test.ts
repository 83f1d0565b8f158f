import { createCanvas, loadImage } from '@napi-rs/canvas';
import { expect, it } from 'vitest';
import { fixture, printOf } from '../../src/engine/features/files/testing/pictures.ts';
import { filesOf } from '../../src/models/manifest.ts';
import { openRecogniser } from '../../src/models/ocr/recogniser.ts';
import { PACKS } from '../../src/models/registry.ts';
import { checkoutPack } from './checkout.ts';

const pack = await checkoutPack('pictures');
const recogniser = await openRecogniser(pack);
const LINES = [
  'Harbour Street Pharmacy receipt',
  'Collect the prescription before Thursday',
  'Lighthouse tickets for two adults',
];

async function read(picture, language = 'en') {
  const { width, height } = picture;
  const pen = createCanvas(width, height).getContext('2d');
  pen.drawImage(picture, 0, 0);
  const data = new Uint8Array(pen.getImageData(0, 0, width, height).data.filter((_, at) => at % 4 === 1));
  return (await recogniser.read({ width, height, data }, language)).replaceAll('\n', ' ');
}

it.each([
  ['crooked and half in shade', { degrees: 9, shade: 0.7 }],
  ['on its side', { degrees: -90 }],
  ['upside down', { degrees: 180 }],
  [
    'dark on light and light on dark',
    {
      colours: [
        ['#fff', '#000'],
        ['#0b64de', '#fff'],
      ],
    },
  ],
])('reads print that is %s', async (_, look) => {
  expect(await read(printOf(LINES, look))).toBe(LINES.join(' '));
});

it('keeps the accents of another language', async () => {
  const line = 'Die Frühstücksgäste müssen draußen warten';
  expect(await read(printOf([line]), 'de')).toBe(line);
});

it.each(['cat.jpg', 'bricks.jpg'])('finds no words in %s', async (name) => {
  expect(await read(await loadImage(fixture(name)))).toBe('');
});

it('is as large as its offer says', () => {
  const bytes = filesOf(pack.manifest).reduce((sum, file) => sum + file.bytes, 0);
  expect(bytes / PACKS.pictures.offer.bytes).toBeCloseTo(1, 1);
});
