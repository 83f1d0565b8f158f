import { once } from 'es-toolkit';
import type { Reader } from '../src/diary/reader.ts';
import { parseManifest } from '../src/models/manifest.ts';
import { openCarefulReader } from '../src/models/reading/careful-reader.ts';
import { openReader } from '../src/models/reading/graph-reader.ts';
import { ReadingManifestSchema } from '../src/models/reading/manifest.ts';
import { checkoutPack } from './model/checkout.ts';
import { nodeRuntime } from './node-encoder.ts';

/** `graft` is the reader's use of the encoder's cached states. Without `reader`, nothing is read at all. */
export const READING_PARTS = ['reader', 'graft', 'careful'] as const;
export type ReadingPart = (typeof READING_PARTS)[number];

const OPENERS = { reader: openReader, careful: openCarefulReader };

/** Its graphs are opened at the first read, which never comes if every reading is on disk. */
async function nodeReader(pack: keyof typeof OPENERS): Promise<Reader> {
  const { id, calibration } = parseManifest(ReadingManifestSchema, (await checkoutPack(pack)).manifest);
  const open = once(async () => OPENERS[pack](await nodeRuntime(pack)));
  return { modelId: id, calibration, read: async (claim, passage) => (await open()).read(claim, passage) };
}

function withoutGraft(reader: Reader): Reader {
  return {
    ...reader,
    modelId: `${reader.modelId}-without-graft`,
    read: (claim, { text }) => reader.read(claim, { text, cache: null }),
  };
}

/** The small reader, then Careful reading, each built first if need be. */
export async function createNodeReaders(without: readonly ReadingPart[]): Promise<Reader[]> {
  if (without.includes('reader')) return [];
  const reader = await nodeReader('reader');
  const small = without.includes('graft') ? withoutGraft(reader) : reader;
  return without.includes('careful') ? [small] : [small, await nodeReader('careful')];
}
