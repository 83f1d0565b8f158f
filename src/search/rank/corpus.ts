import type { EmbeddingPack, Spread } from '../../diary/encoding.ts';
import type { Catalogue } from '../index/catalogue.ts';
import type { NearReferences } from '../index/vectors/near.ts';
import type { Row } from '../index/vectors/row.ts';
import type { VectorStore } from '../index/vectors/vector-store.ts';
import type { IndexPorts } from '../types.ts';

/** What a search reads. The catalogue stays as it was when the search began; vectors go on arriving. */
export interface Corpus extends Pick<IndexPorts, 'loadMemories'> {
  catalogue: Catalogue;
  /** Whose vectors and rows these are. */
  pack: EmbeddingPack;
  vectors: Pick<VectorStore, 'bank' | 'slotOf'>;
  near: NearReferences;
  unrelatedPassages: Spread;
  /** Undefined for a passage that has none. */
  readRows: (keys: number[]) => Promise<(Row | undefined)[]>;
  /** Undefined unless it is in memory. */
  rowAtHand: (key: number) => Row | undefined;
}
