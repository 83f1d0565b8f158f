import { toBase64 } from '../../../base/bytes.ts';

/** Sharp at the width of a printed page, and small enough that a book of thousands still opens. */
const LONGEST_SIDE_PX = 1200;
const JPEG_QUALITY = 0.8;

/** A photo, scaled for print, as a `data:` address. Null if this browser cannot decode it, as with most HEIC. */
export async function printablePicture(photo: Blob): Promise<string | null> {
  const bitmap = await createImageBitmap(photo).catch(() => null);
  if (!bitmap) return null;
  const scale = Math.min(1, LONGEST_SIDE_PX / Math.max(bitmap.width, bitmap.height));
  const canvas = new OffscreenCanvas(Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale));
  const drawing = canvas.getContext('2d');
  if (drawing) {
    // JPEG would turn transparency black.
    drawing.fillStyle = 'white';
    drawing.fillRect(0, 0, canvas.width, canvas.height);
    drawing.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  }
  bitmap.close();
  const jpeg = await canvas.convertToBlob({ type: 'image/jpeg', quality: JPEG_QUALITY });
  return `data:image/jpeg;base64,${toBase64(new Uint8Array(await jpeg.arrayBuffer()))}`;
}
