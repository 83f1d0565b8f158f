/** One byte a pixel, row by row. */
export interface Grey {
  width: number;
  height: number;
  data: Uint8Array;
}

/** The background is worked out at every fourth pixel, as the median of 13 by 13 of those. */
const STEP = 4;
const REACH = 6;
/** Grey levels. Less than this off the background is grain. */
const GRAIN = 10;
const GAIN = 2;
const DARK_INK = 128;
const MOST_SKEW_DEGREES = 20;
const SKEW_STEP_DEGREES = 0.5;
const MOST_SKEW_SAMPLES = 60_000;

function backgroundOf({ width, height, data }: Grey): Grey {
  const [columns, rows] = [Math.ceil(width / STEP), Math.ceil(height / STEP)];
  const medians = new Uint8Array(columns * rows);
  const counts = new Int32Array(256);
  for (let row = 0; row < rows; row++) {
    const [top, bottom] = [Math.max(0, row - REACH), Math.min(rows - 1, row + REACH)];
    let total = 0;
    const tally = (column: number, change: number): void => {
      if (column < 0 || column >= columns) return;
      for (let y = top; y <= bottom; y++)
        (counts[data[(y * width + column) * STEP] as number] as number) += change;
      total += change * (bottom - top + 1);
    };
    counts.fill(0);
    for (let column = 0; column < REACH; column++) tally(column, 1);
    for (let column = 0; column < columns; column++) {
      tally(column + REACH, 1);
      tally(column - REACH - 1, -1);
      let level = 0;
      for (let seen = counts[0] as number; seen * 2 < total; ) seen += counts[++level] as number;
      medians[row * columns + column] = level;
    }
  }
  return { width: columns, height: rows, data: medians };
}

/**
 * Whatever stands out from its surroundings, lighter or darker, as dark on white. One threshold for a whole
 * picture loses the shaded half of a page, and half of a chat whose bubbles have two colours.
 */
export function inkOf(picture: Grey): Grey {
  const { width, height, data } = picture;
  const background = backgroundOf(picture);
  const levelAt = (column: number, row: number): number =>
    background.data[
      Math.min(row, background.height - 1) * background.width + Math.min(column, background.width - 1)
    ] as number;
  const ink = new Uint8ClampedArray(data.length);
  for (let row = 0; row < background.height; row++) {
    for (let column = 0; column < background.width; column++) {
      // A pixel that lies between the levels around it is on an edge of the background.
      const [a, b] = [levelAt(column, row), levelAt(column + 1, row)];
      const [c, d] = [levelAt(column, row + 1), levelAt(column + 1, row + 1)];
      const [low, high] = [Math.min(a, b, c, d) - GRAIN, Math.max(a, b, c, d) + GRAIN];
      for (let y = row * STEP; y < Math.min(height, (row + 1) * STEP); y++) {
        for (let x = column * STEP; x < Math.min(width, (column + 1) * STEP); x++) {
          const level = data[y * width + x] as number;
          ink[y * width + x] = 255 - GAIN * Math.max(low - level, level - high);
        }
      }
    }
  }
  return { width, height, data: new Uint8Array(ink.buffer) };
}

/** In radians, clockwise: the slope along which the ink falls most sharply into rows, or into columns. */
export function skewOf({ width, height, data }: Grey): number {
  const dark: number[] = [];
  const stride = Math.ceil(
    data.reduce((count, level) => count + Number(level < DARK_INK), 1) / MOST_SKEW_SAMPLES,
  );
  for (let at = 0, seen = 0; at < data.length; at++) {
    if ((data[at] as number) < DARK_INK && seen++ % stride === 0) dark.push(at);
  }
  const span = width + height;
  const sharpnessOf = (counts: Int32Array): number =>
    counts.reduce((sum, count, at) => sum + (count - (counts[at - 1] ?? 0)) ** 2, 0);
  let best = { radians: 0, sharpness: 0 };
  for (let degrees = -MOST_SKEW_DEGREES; degrees <= MOST_SKEW_DEGREES; degrees += SKEW_STEP_DEGREES) {
    const radians = (degrees * Math.PI) / 180;
    const [sin, cos] = [Math.sin(radians), Math.cos(radians)];
    const [rows, columns] = [new Int32Array(span / 2 + 1), new Int32Array(span / 2 + 1)];
    for (const at of dark) {
      const [x, y] = [at % width, Math.floor(at / width)];
      (rows[(y * cos - x * sin + span) >> 2] as number) += 1;
      (columns[(x * cos + y * sin + span) >> 2] as number) += 1;
    }
    const sharpness = Math.max(sharpnessOf(rows), sharpnessOf(columns));
    if (sharpness > best.sharpness) best = { radians, sharpness };
  }
  return best.radians;
}
