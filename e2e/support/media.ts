import type { Page } from '@playwright/test';

export interface TestFile {
  name: string;
  mimeType: string;
  buffer: Buffer;
}

const [ASCII, LONG, RATIONAL] = [2, 4, 5];

function words(bytes: 2 | 4, ...values: number[]) {
  const buffer = Buffer.alloc(bytes * values.length);
  for (const [index, value] of values.entries()) buffer.writeUIntLE(value, index * bytes, bytes);
  return buffer;
}

/** A TIFF directory. Each field's last number is its value if that fits in four bytes, or else its offset. */
function directory(...fields: [tag: number, type: number, count: number, value: number][]) {
  const rows = fields.flatMap(([tag, type, count, value]) => [words(2, tag, type), words(4, count, value)]);
  return Buffer.concat([words(2, fields.length), ...rows, words(4, 0)]);
}

/** Says that a photo was taken at 23:30 on 14 July 2019, at 54.5° N, 0.6° W. */
function exifSegment() {
  const at = { main: 8, exif: 38, gps: 56, date: 110, latitude: 130, longitude: 154 };
  const tiff = Buffer.concat([
    Buffer.from('II'),
    words(2, 42),
    words(4, at.main),
    directory([0x8769, LONG, 1, at.exif], [0x8825, LONG, 1, at.gps]),
    directory([0x9003, ASCII, 20, at.date]),
    directory(
      [1, ASCII, 2, 'N'.charCodeAt(0)],
      [2, RATIONAL, 3, at.latitude],
      [3, ASCII, 2, 'W'.charCodeAt(0)],
      [4, RATIONAL, 3, at.longitude],
    ),
    Buffer.from('2019:07:14 23:30:05\0'),
    words(4, 54, 1, 30, 1, 0, 1),
    words(4, 0, 1, 36, 1, 0, 1),
  ]);
  return Buffer.concat([Buffer.from([0xff, 0xe1, 0, tiff.length + 8]), Buffer.from('Exif\0\0'), tiff]);
}

export async function photoFile(page: Page, name = 'harbour.jpg'): Promise<TestFile> {
  const address = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 900, height: 600 });
    const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
    pen.fillStyle = 'steelblue';
    pen.fillRect(0, 0, 900, 600);
    return canvas.toDataURL('image/jpeg');
  });
  const jpeg = Buffer.from(address.slice(address.indexOf(',') + 1), 'base64');
  return {
    name,
    mimeType: 'image/jpeg',
    buffer: Buffer.concat([jpeg.subarray(0, 2), exifSegment(), jpeg.subarray(2)]),
  };
}

/** A second of silence. */
export function audioFile(): TestFile {
  const rate = 8000;
  const buffer = Buffer.concat([
    Buffer.from('RIFF'),
    words(4, 36 + rate),
    Buffer.from('WAVEfmt '),
    words(4, 16),
    words(2, 1, 1),
    words(4, rate, rate),
    words(2, 1, 8),
    Buffer.from('data'),
    words(4, rate),
    Buffer.alloc(rate, 128),
  ]);
  return { name: 'gulls.wav', mimeType: 'audio/wav', buffer };
}

/** A few frames, recorded by the browser itself. */
export async function videoFile(page: Page): Promise<TestFile> {
  const bytes = await page.evaluate(async () => {
    const canvas = document.createElement('canvas');
    const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
    const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: 'video/webm' });
    const chunks: Blob[] = [];
    recorder.ondataavailable = ({ data }) => chunks.push(data);
    recorder.start(50);
    while (chunks.filter(({ size }) => size > 0).length < 4) {
      pen.fillStyle = `hsl(${performance.now()} 50% 50%)`;
      pen.fillRect(0, 0, canvas.width, canvas.height);
      await new Promise(requestAnimationFrame);
    }
    await new Promise((resolve) => Object.assign(recorder, { onstop: resolve }).stop());
    return [...new Uint8Array(await new Blob(chunks).arrayBuffer())];
  });
  return { name: 'waves.webm', mimeType: 'video/webm', buffer: Buffer.from(bytes) };
}

/** Gives a file to whatever has the focus, as a paste or a drop would. */
export async function handOver(page: Page, how: 'paste' | 'drop', { name, mimeType, buffer }: TestFile) {
  await page.evaluate(
    ({ type, file }) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(file.bytes)], file.name, { type: file.mimeType }));
      const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
      const event = type === 'paste' ? new ClipboardEvent(type, options) : new DragEvent(type, options);
      document.activeElement?.dispatchEvent(event);
    },
    { type: how, file: { name, mimeType, bytes: [...buffer] } },
  );
}
