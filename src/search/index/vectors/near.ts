import { packBlock, unpackBlock } from '../storage/block.ts';
import { topK } from './top-k.ts';
import { VectorBank } from './vector-bank.ts';
import { addScaled, dot, evenlySpaced, unit } from './vector-math.ts';

// NEAR (Luo et al., arXiv 2610.13314) takes from each vector what it shares with its neighbours. The paper
// finds every memory's neighbours among all the others. Here a bounded sample stands for the diary, and a
// few references stand for all, so upkeep costs the same at any size.
const SAMPLE_VECTORS = 2048;
const REFERENCE_COUNT = 128;
const NEIGHBOUR_COUNT = 50;
/** With fewer passages, every neighbourhood would be most of the diary. */
const MIN_VECTORS = 2 * NEIGHBOUR_COUNT;
/** The references are refreshed once the diary has grown or shrunk by this share. */
const STALE_SHARE = 0.1;
const QUERY_REFERENCES = 4;
const QUERY_SHARPNESS = 10;

export class NearReferences {
  readonly #bank = new VectorBank();
  /** How many passages had vectors when the references were made. */
  #madeFrom = 0;

  static unpack(bytes: Uint8Array | undefined): NearReferences {
    const block = unpackBlock<{ madeFrom: number }>(bytes);
    const references = new NearReferences();
    references.#madeFrom = block.header.madeFrom;
    references.#bank.pushQuantized(block.next(Int8Array), block.next(Float32Array));
    return references;
  }

  static from(vectors: VectorBank, slots: ArrayLike<number>): NearReferences {
    const references = new NearReferences();
    if (slots.length < MIN_VECTORS) return references;
    references.#madeFrom = slots.length;
    const members = evenlySpaced(slots, SAMPLE_VECTORS).map((slot) => vectors.vector(slot));
    const sample = new VectorBank();
    for (const member of members) sample.push(member);
    for (const centre of evenlySpaced(members, REFERENCE_COUNT)) {
      const sum = new Float32Array(centre.length);
      // The nearest is the centre itself.
      for (const index of topK(sample.scan(centre), NEIGHBOUR_COUNT + 1).slice(1)) {
        addScaled(sum, members[index] as Float32Array, 1);
      }
      references.#bank.push(unit(sum));
    }
    return references;
  }

  get isEmpty(): boolean {
    return this.#bank.count === 0;
  }

  isStaleAt(embeddedCount: number): boolean {
    if (embeddedCount < MIN_VECTORS) return !this.isEmpty;
    return Math.abs(embeddedCount - this.#madeFrom) > STALE_SHARE * this.#madeFrom;
  }

  pack(): Uint8Array {
    const { count } = this.#bank;
    return packBlock({ madeFrom: this.#madeFrom }, [this.#bank.values(0, count), this.#bank.steps(0, count)]);
  }

  /**
   * The query less the softmax mix of its nearest references, at unit length. Its product with a passage
   * equals its product with that passage's residual from the same mix, so no residuals need storing.
   */
  queryResidual(query: Float32Array): Float32Array {
    const similarities = this.#bank.scan(query);
    const mix = new Float32Array(query.length);
    for (const index of topK(similarities, QUERY_REFERENCES)) {
      addScaled(mix, this.#bank.vector(index), Math.exp(QUERY_SHARPNESS * (similarities[index] as number)));
    }
    const reference = unit(mix);
    return unit(addScaled(query.slice(), reference, -dot(query, reference)));
  }
}
