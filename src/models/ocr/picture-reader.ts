import { imageDimensionsFromData } from 'image-dimensions';
import type { PackSource } from '../manifest.ts';
import type { Grey } from './ink.ts';
import { openRecogniser } from './recogniser.ts';

/** A picture is decoded whole, at four bytes a pixel, before it can be made smaller. */
const MOST_PIXELS = 64e6;
/** An A4 page at 200 dots to the inch. */
const READ_PIXELS = 4e6;
const LONGEST_SIDE = 16_000;
/** Small print on a screen is read better enlarged. */
const SMALL_PIXELS = 1.2e6;
const ENLARGEMENT = 1.5;

export interface PictureReader {
  modelId: string;
  languages: string[];
  /** A fault of the picture's is returned, since one that is thrown has the worker replaced. */
  read(picture: Blob, language: string): Promise<{ text: string } | { problem: string }>;
}

async function greyOf(picture: Blob): Promise<Grey | string> {
  const stated = imageDimensionsFromData(new Uint8Array(await picture.arrayBuffer()));
  if (!stated) return 'It is damaged, or is not a JPEG, PNG, WebP, GIF, AVIF or HEIC picture.';
  const pixels = stated.width * stated.height;
  if (pixels > MOST_PIXELS)
    return `It has ${Math.ceil(pixels / 1e6)} megapixels, and the limit is ${MOST_PIXELS / 1e6}.`;
  const bitmap = await createImageBitmap(picture).catch(() => null);
  if (!bitmap) return `It is damaged, or this browser cannot open ${stated.type.toUpperCase()} pictures.`;

  const scale = Math.min(
    pixels < SMALL_PIXELS ? ENLARGEMENT : 1,
    Math.sqrt(READ_PIXELS / pixels),
    LONGEST_SIDE / Math.max(bitmap.width, bitmap.height),
  );
  const [width, height] = [Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale)];
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  context.fillStyle = 'white';
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = 'high';
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  const { data: rgba } = context.getImageData(0, 0, width, height);
  canvas.width = 0;
  const data = new Uint8Array(width * height).map((_, at) => {
    const [red, green, blue] = [
      rgba[at * 4] as number,
      rgba[at * 4 + 1] as number,
      rgba[at * 4 + 2] as number,
    ];
    return (77 * red + 150 * green + 29 * blue) >> 8;
  });
  return { width, height, data };
}

export async function openPictureReader(source: PackSource): Promise<PictureReader> {
  const recogniser = await openRecogniser(source);
  return {
    ...recogniser,
    async read(picture, language) {
      const grey = await greyOf(picture);
      return typeof grey === 'string' ? { problem: grey } : { text: await recogniser.read(grey, language) };
    },
  };
}
