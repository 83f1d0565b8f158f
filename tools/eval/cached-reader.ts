import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { PassageReading, Reader } from '../../src/diary/reader.ts';
import { packBlock } from '../../src/search/index/storage/block.ts';
import { sha256, throughFile } from './cached-encoder.ts';

const CACHE_DIR = fileURLToPath(new URL('../../.cache/readings', import.meta.url));

/** Keeps every reading on disk, by model and by content. */
export function cachedReader(reader: Reader): Reader {
  const { modelId, calibration } = reader;
  const folder = join(CACHE_DIR, sha256(modelId).slice(0, 16));
  mkdirSync(folder, { recursive: true });
  return {
    modelId,
    calibration,
    async read(claim, passage) {
      const path = join(folder, sha256(JSON.stringify([claim, passage.text, passage.cache !== null])));
      const make = async (): Promise<Uint8Array> => packBlock(await reader.read(claim, passage), []);
      return (await throughFile<PassageReading>(path, make)).header;
    },
  };
}
