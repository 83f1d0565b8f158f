import { chunk } from 'es-toolkit';
import { isPdf, scannedPages } from '../../../diary/file-kinds.ts';
import type { OfferedPack } from '../../../models/registry.ts';
import type { FileTextStore } from '../../../store/types.ts';
import type { FileReader } from './file-reader.ts';
import { READERS } from './readers.ts';

const FILES_AT_ONCE = 50;

async function hasWork(store: FileTextStore, reader: FileReader, fileIds?: string[]): Promise<boolean> {
  for (const ids of chunk(fileIds ?? (await store.unfinished(reader.name)), FILES_AT_ONCE)) {
    for (const file of (await store.describe(ids)).filter((each) => reader.accepts(each))) {
      const texts = await store.of([file.id]);
      if (texts.some(({ by, state }) => by === reader.name && state !== 'partial')) continue;
      if (!isPdf(file) || scannedPages(texts).length > 0) return true;
    }
  }
  return false;
}

/** The packs that would have something to read among some files, or in the whole diary. */
export async function wantedPacks(store: FileTextStore, fileIds?: string[]): Promise<OfferedPack[]> {
  const packs: OfferedPack[] = [];
  for (const reader of READERS)
    if (reader.pack && (await hasWork(store, reader, fileIds))) packs.push(reader.pack);
  return packs;
}
