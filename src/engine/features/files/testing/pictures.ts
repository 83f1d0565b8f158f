import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createCanvas, GlobalFonts } from '@napi-rs/canvas';

// Not the system's fonts, which differ from one machine to the next.
const FONT = createRequire(import.meta.url).resolve('pdfjs-dist/standard_fonts/LiberationSans-Regular.ttf');
GlobalFonts.registerFromPath(FONT, 'Test');

export const fixture = (name: string) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));

interface Look {
  width?: number;
  height?: number;
  degrees?: number;
  /** The paper and the ink of each line in turn. */
  colours?: [string, string][];
  /** How dark the right edge is, from 0 to 1. */
  shade?: number;
}

/** Lines of print around the middle of a picture. */
export function printOf(lines: string[], look: Look = {}) {
  const { width = 900, height = 900, degrees = 0, colours = [['#f4f1ea', '#222']], shade = 0 } = look;
  const canvas = createCanvas(width, height);
  const pen = canvas.getContext('2d');
  pen.fillStyle = colours[0][0];
  pen.fillRect(0, 0, width, height);
  pen.translate(width / 2, height / 2);
  pen.rotate((degrees * Math.PI) / 180);
  pen.font = '32px Test';
  lines.forEach((line, at) => {
    const [paper, ink] = colours[at % colours.length];
    const top = 80 * (at - lines.length / 2);
    pen.fillStyle = paper;
    pen.fillRect(-400, top, 800, 80);
    pen.fillStyle = ink;
    pen.fillText(line, -360, top + 50);
  });
  pen.resetTransform();
  const shadow = pen.createLinearGradient(0, 0, width, 0);
  shadow.addColorStop(0, 'rgba(0, 0, 0, 0)');
  shadow.addColorStop(1, `rgba(0, 0, 0, ${shade})`);
  pen.fillStyle = shadow;
  pen.fillRect(0, 0, width, height);
  return canvas;
}

export function scanOf(lines: string[]) {
  const [width, height] = [1000, 1414];
  return { jpeg: printOf(lines, { width, height, degrees: 1.5 }).toBuffer('image/jpeg', 80), width, height };
}
