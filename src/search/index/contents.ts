import { byPack, EMBEDDING_PACKS, type EmbeddingPack } from '../../diary/encoding.ts';
import type { IndexStorage, IndexWrite } from '../../diary/index-storage.ts';
import { WORDS_VERSION } from './build-segment.ts';
import { createSegment, type Segment, unpackSegment } from './segment.ts';
import { type SegmentListing, SegmentSet, segmentKey } from './segment-set.ts';
import { packBlock, unpackBlock, unpackIfSound } from './storage/block.ts';
import { type Blocks, EMPTY_SPACE, Space, type SpaceListing, spaceBlockKeys } from './vectors/space.ts';

const MANIFEST_KEY = 'manifest';
const READ_ATTEMPTS = 4;

/** The one block that names the others. It is small, as every flush writes it. Its own listing is the text pack's. */
interface Manifest extends SpaceListing {
  cursor: string | null;
  wordsVersion?: number;
  segments: SegmentListing[];
  replacedKeys: number[];
  languages?: SpaceListing;
}

const EMPTY: Manifest = {
  ...EMPTY_SPACE,
  cursor: null,
  wordsVersion: WORDS_VERSION,
  segments: [],
  replacedKeys: [],
};

function listingIn(manifest: Manifest, pack: EmbeddingPack): SpaceListing {
  return pack === 'text' ? manifest : (manifest[pack] ?? EMPTY_SPACE);
}

/** Reads again if the tab that indexes added a block between the listing and the read. */
async function readBlocks(storage: IndexStorage): Promise<{ manifest: Manifest; blocks: Blocks }> {
  for (let attempt = 1; ; attempt++) {
    const keys = await storage.keys('blocks');
    const values = await storage.read('blocks', keys);
    const blocks: Blocks = new Map(keys.map((key, at) => [key, values[at]]));
    if (keys.length === 0) return { manifest: EMPTY, blocks };
    const manifest = unpackBlock<Manifest>(blocks.get(MANIFEST_KEY)).header;
    const needed = [
      ...manifest.segments.map(({ id }) => segmentKey(id)),
      ...EMBEDDING_PACKS.flatMap((pack) => spaceBlockKeys(pack, listingIn(manifest, pack))),
    ];
    if (attempt === READ_ATTEMPTS || needed.every((key) => blocks.has(key))) return { manifest, blocks };
  }
}

/** Null if any is damaged, or if they hold the words and names of another version. */
function segmentsOf(manifest: Manifest, blocks: Blocks): Segment[] | null {
  if (manifest.wordsVersion !== WORDS_VERSION) return null;
  const segments = manifest.segments.flatMap(({ id, dead }) => {
    const content = unpackIfSound(unpackSegment, blocks.get(segmentKey(id)));
    return content ? createSegment(content, id, dead) : [];
  });
  return segments.length === manifest.segments.length ? segments : null;
}

/**
 * The parts of the index that are stored, and the way between them and storage. Vectors take long to make,
 * so the sound ones outlive damage to any block but the manifest.
 */
export class IndexContents {
  cursor: string | null;
  /** Of passages that edits have replaced, whose vectors can go once enough have gathered. */
  replacedKeys: number[];
  readonly segments: SegmentSet;
  readonly spaces: Record<EmbeddingPack, Space>;
  readonly #storage: IndexStorage;
  #storedManifest: string;

  private constructor(storage: IndexStorage, manifest: Manifest, blocks: Blocks) {
    this.#storage = storage;
    const segments = segmentsOf(manifest, blocks);
    // Without its segments, the index reads the diary again from the start.
    this.cursor = segments ? manifest.cursor : null;
    this.replacedKeys = [...manifest.replacedKeys];
    this.segments = new SegmentSet(segments ?? [], manifest.segments);
    this.spaces = byPack((pack) => new Space(pack, listingIn(manifest, pack), blocks, storage));
    this.#storedManifest = JSON.stringify(this.#manifest());
  }

  static async open(storage: IndexStorage): Promise<IndexContents> {
    const { manifest, blocks } = await readBlocks(storage);
    const index = new IndexContents(storage, manifest, blocks);
    for (const { pack, vectors, rows } of Object.values(index.spaces)) {
      // A row is deleted with its vector, so one whose vector is lost would outlast the emptying of the trash.
      if (vectors.keys.length !== listingIn(manifest, pack).vectorCount) await rows.deleteStrays();
    }
    return index;
  }

  /** Writes only what has changed. After a failed write, the same changes are still waiting. */
  async flush(): Promise<void> {
    const manifest = this.#manifest();
    const manifestText = JSON.stringify(manifest);
    const changes = [this.segments, ...Object.values(this.spaces)].map((part) => part.changes());
    const writes: IndexWrite[] = changes.flatMap((each) => each.writes);
    if (writes.length === 0 && manifestText === this.#storedManifest) return;

    await this.#storage.write([...writes, ['blocks', MANIFEST_KEY, packBlock(manifest)]]);
    for (const each of changes) each.stored();
    this.#storedManifest = manifestText;
  }

  #manifest(): Manifest {
    const { text, languages } = this.spaces;
    return {
      ...text.listing(),
      cursor: this.cursor,
      wordsVersion: WORDS_VERSION,
      segments: this.segments.listings(),
      replacedKeys: this.replacedKeys,
      ...(languages.modelId !== null && { languages: languages.listing() }),
    };
  }
}
