import type { Spread } from '../../diary/encoding.ts';
import type { IndexStorage, IndexWrite } from '../../diary/index-storage.ts';
import { WORDS_VERSION } from './build-segment.ts';
import { createSegment, type Segment, unpackSegment } from './segment.ts';
import { type SegmentListing, SegmentSet, segmentKey } from './segment-set.ts';
import { packBlock, unpackBlock, unpackIfSound } from './storage/block.ts';
import { NearReferences } from './vectors/near.ts';
import { RowStore } from './vectors/row-store.ts';
import { VectorStore, vectorBlockKeys } from './vectors/vector-store.ts';

const MANIFEST_KEY = 'manifest';
const NEAR_KEY = 'near';
const READ_ATTEMPTS = 4;

/** The one block that names the others. It is small, as every flush writes it. */
interface Manifest {
  cursor: string | null;
  modelId: string | null;
  wordsVersion?: number;
  unrelatedPassages?: Spread;
  segments: SegmentListing[];
  vectorCount: number;
  replacedKeys: number[];
}

/** A manifest without this part of the calibration was written with e5-small-v2. */
const E5_UNRELATED_PASSAGES = { mean: 0.83, deviation: 0.02 };

type Blocks = Map<string, Uint8Array | undefined>;

const EMPTY: Manifest = {
  cursor: null,
  modelId: null,
  wordsVersion: WORDS_VERSION,
  segments: [],
  vectorCount: 0,
  replacedKeys: [],
};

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
      ...vectorBlockKeys(manifest.vectorCount),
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
  /** Of the encoder that made the vectors. */
  modelId: string | null;
  /** Kept here, since related memories are found without the encoder. */
  unrelatedPassages: Spread;
  /** Of passages that edits have replaced, whose vectors can go once enough have gathered. */
  replacedKeys: number[];
  near: NearReferences;
  readonly segments: SegmentSet;
  readonly vectors: VectorStore;
  readonly rows: RowStore;
  readonly #storage: IndexStorage;
  #storedNear: NearReferences;
  #storedManifest: string;

  private constructor(storage: IndexStorage, manifest: Manifest, blocks: Blocks) {
    this.#storage = storage;
    const segments = segmentsOf(manifest, blocks);
    // Without its segments, the index reads the diary again from the start.
    this.cursor = segments ? manifest.cursor : null;
    this.modelId = manifest.modelId;
    this.unrelatedPassages = manifest.unrelatedPassages ?? E5_UNRELATED_PASSAGES;
    this.replacedKeys = [...manifest.replacedKeys];
    this.segments = new SegmentSet(segments ?? [], manifest.segments);
    this.vectors = new VectorStore(vectorBlockKeys(manifest.vectorCount).map((key) => blocks.get(key)));
    this.rows = new RowStore(storage);
    this.near =
      unpackIfSound((bytes) => NearReferences.unpack(bytes), blocks.get(NEAR_KEY)) ?? new NearReferences();
    this.#storedNear = this.near;
    this.#storedManifest = JSON.stringify(this.#manifest());
  }

  static async open(storage: IndexStorage): Promise<IndexContents> {
    const { manifest, blocks } = await readBlocks(storage);
    const index = new IndexContents(storage, manifest, blocks);
    const { vectors, rows } = index;
    // A row is deleted with its vector, so one whose vector is lost would outlast the emptying of the trash.
    if (vectors.keys.length !== manifest.vectorCount)
      await rows.deleteAllBut((key) => vectors.slotOf(key) >= 0);
    return index;
  }

  /** Writes only what has changed. After a failed write, the same changes are still waiting. */
  async flush(): Promise<void> {
    const { near } = this;
    const manifest = this.#manifest();
    const manifestText = JSON.stringify(manifest);
    const changes = [this.segments.changes(), this.vectors.changes(), this.rows.changes()];
    const writes: IndexWrite[] = changes.flatMap((each) => each.writes);
    if (near !== this.#storedNear) writes.push(['blocks', NEAR_KEY, near.pack()]);
    if (writes.length === 0 && manifestText === this.#storedManifest) return;

    await this.#storage.write([...writes, ['blocks', MANIFEST_KEY, packBlock(manifest)]]);
    for (const each of changes) each.stored();
    this.#storedNear = near;
    this.#storedManifest = manifestText;
  }

  #manifest(): Manifest {
    return {
      cursor: this.cursor,
      modelId: this.modelId,
      wordsVersion: WORDS_VERSION,
      unrelatedPassages: this.unrelatedPassages,
      segments: this.segments.listings(),
      vectorCount: this.vectors.keys.length,
      replacedKeys: this.replacedKeys,
    };
  }
}
