import { chunk } from 'es-toolkit';
import { isPdf, isPhoto, scannedPages } from '../../../diary/file-kinds.ts';
import type { FileTextStore } from '../../../store/types.ts';

const FILES_AT_ONCE = 20;

/** Whether Words in pictures has a photo or a scanned page left to read, among some files or in the whole diary. */
export async function hasUnreadPictures(store: FileTextStore, fileIds?: string[]): Promise<boolean> {
  for (const ids of chunk(fileIds ?? (await store.unfinished('pictures')), FILES_AT_ONCE)) {
    for (const file of await store.describe(ids)) {
      const texts = isPdf(file) || isPhoto(file) ? await store.of([file.id]) : null;
      if (!texts || texts.some(({ by, state }) => by === 'pictures' && state !== 'partial')) continue;
      if (isPhoto(file) || scannedPages(texts).length > 0) return true;
    }
  }
  return false;
}
