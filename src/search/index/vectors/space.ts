import { baseOf, type EmbeddingPack, type Encoder, type Spread } from '../../../diary/encoding.ts';
import type { IndexStorage, IndexWrite } from '../../../diary/index-storage.ts';
import { unpackIfSound } from '../storage/block.ts';
import { NearReferences } from './near.ts';
import { RowStore } from './row-store.ts';
import { VectorStore, vectorBlockKeys } from './vector-store.ts';

/** What the index's manifest says of one space. */
export interface SpaceListing {
  modelId: string | null;
  unrelatedPassages?: Spread;
  /** Counts the changes of adapter. */
  edition?: number;
  vectorCount: number;
}

export type Blocks = Map<string, Uint8Array | undefined>;

export const EMPTY_SPACE: SpaceListing = { modelId: null, vectorCount: 0 };

/** A listing without this part of the calibration was written with e5-small-v2. */
const E5_UNRELATED_PASSAGES = { mean: 0.83, deviation: 0.02 };

/** The text pack's keys have none, as in the first release. */
function prefixOf(pack: EmbeddingPack): string {
  return pack === 'text' ? '' : `${pack}-`;
}

export function spaceBlockKeys(pack: EmbeddingPack, { vectorCount }: SpaceListing): string[] {
  return vectorBlockKeys(vectorCount).map((key) => prefixOf(pack) + key);
}

/** All that one pack has made of the diary: its vectors, its rows and its NEAR references. */
export class Space {
  readonly pack: EmbeddingPack;
  /** Of the encoder that made the newest vectors. */
  modelId: string | null;
  /** Kept here, since related memories are found without the encoder. */
  unrelatedPassages: Spread;
  near: NearReferences;
  readonly vectors: VectorStore;
  readonly rows: RowStore;
  readonly #nearKey: string;
  #storedNear: NearReferences;

  constructor(pack: EmbeddingPack, listing: SpaceListing, blocks: Blocks, storage: IndexStorage) {
    this.pack = pack;
    this.modelId = listing.modelId;
    this.unrelatedPassages = listing.unrelatedPassages ?? E5_UNRELATED_PASSAGES;
    const stored = spaceBlockKeys(pack, listing).map((key) => blocks.get(key));
    this.vectors = new VectorStore(stored, listing.edition);
    this.rows = new RowStore(storage, prefixOf(pack), this.vectors);
    this.#nearKey = `${prefixOf(pack)}near`;
    this.near =
      unpackIfSound((bytes) => NearReferences.unpack(bytes), blocks.get(this.#nearKey)) ??
      new NearReferences();
    this.#storedNear = this.near;
  }

  /** Whether an encoder's frozen vectors and token states can be compared with these, whatever its adapter. */
  sharesBaseWith({ modelId }: Encoder): boolean {
    return this.modelId !== null && baseOf(this.modelId) === baseOf(modelId);
  }

  /** Whether every row has the branches that this encoder would give. */
  sharesBranchesWith({ modelId }: Encoder): boolean {
    return this.modelId === modelId && this.vectors.outdatedCount === 0;
  }

  listing(): SpaceListing {
    const { modelId, unrelatedPassages, vectors } = this;
    return { modelId, unrelatedPassages, edition: vectors.edition, vectorCount: vectors.keys.length };
  }

  /** What must be written for storage to match, and what to call once it has been. */
  changes(): { writes: IndexWrite[]; stored: () => void } {
    const { near } = this;
    const [vectors, rows] = [this.vectors.changes(), this.rows.changes()];
    const writes = [
      ...vectors.writes.map(([table, key, value]): IndexWrite => [table, prefixOf(this.pack) + key, value]),
      ...rows.writes,
    ];
    if (near !== this.#storedNear) writes.push(['blocks', this.#nearKey, near.isEmpty ? null : near.pack()]);
    return {
      writes,
      stored: () => {
        vectors.stored();
        rows.stored();
        this.#storedNear = near;
      },
    };
  }
}
