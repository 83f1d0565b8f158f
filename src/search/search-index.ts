import type { CatalogueEntry } from '../memory/catalogue.ts';
import type { Axis, Encoder } from '../memory/encoding.ts';
import type { Knowledge } from '../memory/facts.ts';
import type { Memory } from '../memory/memory.ts';
import { currentFilters } from './browse/current-filters.ts';
import { buildSegment, type CutMemory, cutMemory } from './index/build-segment.ts';
import { Catalogue } from './index/catalogue.ts';
import { Embedder } from './index/embedder.ts';
import { slotsOf } from './index/layout.ts';
import { chooseMerge, MAX_SEGMENT_PASSAGES } from './index/merge-policy.ts';
import type { Located } from './index/segment-set.ts';
import { StoredIndex } from './index/stored-index.ts';
import type { NameBook } from './names/name-book.ts';
import type { Corpus } from './rank/corpus.ts';
import { relatedTo } from './rank/related.ts';
import { search } from './search.ts';
import type { IndexPorts, IndexProgress, SearchIndex, SearchRequest, SearchResponse } from './types.ts';
import { NearReferences } from './vectors/near.ts';

/** Finding out which replaced passages are unused takes a pass over the diary, so they gather first. */
const MAX_REPLACED_KEYS = 256;

function* inSegments(memories: CutMemory[]): Generator<CutMemory[]> {
  let group: CutMemory[] = [];
  let passages = 0;
  for (const memory of memories) {
    group.push(memory);
    passages += memory.passages.length;
    if (passages < MAX_SEGMENT_PASSAGES) continue;
    yield group;
    group = [];
    passages = 0;
  }
  if (group.length > 0) yield group;
}

class DiaryIndex implements SearchIndex {
  readonly #ports: IndexPorts;
  readonly #stored: StoredIndex;
  readonly #embedder: Embedder;
  #knowledge: Knowledge = { facts: [], nameEdits: [] };
  #lastCatalogue: Catalogue | null = null;

  constructor(ports: IndexPorts, stored: StoredIndex) {
    this.#ports = ports;
    this.#stored = stored;
    this.#embedder = new Embedder(stored, ports);
  }

  get cursor(): string | null {
    return this.#stored.cursor;
  }

  async apply(changed: Memory[], removed: string[], cursor: string): Promise<void> {
    const latest = new Map(changed.map((memory) => [memory.id, memory]));
    for (const id of removed) latest.delete(id);
    const cut = await Promise.all(
      [...latest.values()].map((memory) => cutMemory(memory, this.#ports.digest)),
    );
    const built = Array.from(inSegments(cut), buildSegment);

    // Nothing below waits, so a search sees all of the change or none of it.
    const { segments } = this.#stored;
    for (const id of removed) this.#remove(id);
    for (const { memory, passages } of cut) {
      const kept = new Set(passages.map(({ key }) => key));
      for (const key of this.#remove(memory.id)) {
        if (!kept.has(key) && this.#stored.vectors.slotOf(key) >= 0) this.#stored.replacedKeys.push(key);
      }
    }
    for (const segment of built) segments.add(segment);
    for (const { memory } of cut) this.#embedder.added(segments.get(memory.id) as Located);
    this.#stored.cursor = cursor;
  }

  embedNext(encoder: Encoder): Promise<number> {
    return this.#embedder.embedNext(encoder);
  }

  async maintain(): Promise<boolean> {
    const stored = this.#stored;
    const sources = chooseMerge(stored.segments.segments);
    if (sources.length > 0) stored.segments.merge(sources);
    else if (stored.replacedKeys.length > MAX_REPLACED_KEYS) this.#dropUnused(stored.replacedKeys);
    else if (stored.near.isStaleAt(this.#embedder.embeddedCount)) this.#refreshNear();
    else return false;
    return true;
  }

  flush(): Promise<void> {
    return this.#stored.flush();
  }

  purge(): Promise<void> {
    const { segments, vectors } = this.#stored;
    for (const segment of segments.segments.filter(({ dead }) => dead.size > 0)) segments.merge([segment]);
    this.#dropUnused(vectors.keys);
    this.#refreshNear();
    return this.flush();
  }

  progress(): IndexProgress {
    const { memoryCount, passageCount } = this.#stored.segments;
    return { memories: memoryCount, passages: passageCount, embedded: this.#embedder.embeddedCount };
  }

  setKnowledge(knowledge: Knowledge): void {
    this.#knowledge = knowledge;
  }

  entries(): readonly CatalogueEntry[] {
    return this.#catalogue().entries();
  }

  names(): NameBook {
    return this.#catalogue().names;
  }

  search(request: SearchRequest, encoder: Encoder | null): Promise<SearchResponse> {
    const { knowledge } = request;
    const catalogue = knowledge ? new Catalogue(this.#stored.segments, knowledge) : this.#catalogue();
    // A query from one model says nothing about vectors from another.
    const canUse = encoder?.modelId === this.#stored.modelId && this.#embedder.embeddedCount > 0;
    const filters = request.filters && currentFilters(request.filters, catalogue.names);
    return search(this.#corpus(catalogue), { ...request, filters }, canUse ? encoder : null);
  }

  related(
    id: string,
    axis: Axis | null,
    limit: number,
    accept: (entry: CatalogueEntry) => boolean,
  ): Promise<string[]> {
    return relatedTo(this.#corpus(this.#catalogue()), { id, axis, limit, accept });
  }

  #catalogue(): Catalogue {
    const { segments } = this.#stored;
    const last = this.#lastCatalogue;
    if (last?.layout === segments.layout() && last.knowledge === this.#knowledge) return last;
    this.#lastCatalogue = new Catalogue(segments, this.#knowledge);
    return this.#lastCatalogue;
  }

  #corpus(catalogue: Catalogue): Corpus {
    const { vectors, near, rows } = this.#stored;
    return {
      catalogue,
      vectors,
      near,
      loadMemories: (ids) => this.#ports.loadMemories(ids),
      readRows: async (keys) => {
        const embedded = new Set(keys.filter((key) => vectors.slotOf(key) >= 0));
        const found = await rows.read(keys);
        keys.forEach((key, at) => {
          if (!found[at] && embedded.has(key)) this.#embedder.lost(key);
        });
        return found;
      },
    };
  }

  /** Returns the keys of the memory's passages. */
  #remove(id: string): Iterable<number> {
    const located = this.#stored.segments.get(id);
    if (!located) return [];
    this.#embedder.removing(located);
    this.#stored.segments.remove(id);
    return located.keys;
  }

  #dropUnused(keys: readonly number[]): void {
    const live = this.#stored.segments.liveKeys();
    this.#embedder.drop(keys.filter((key) => !live.has(key)));
    this.#stored.replacedKeys = [];
  }

  #refreshNear(): void {
    const slots = slotsOf(this.#stored.segments.layout()).filter((slot) => slot >= 0);
    this.#stored.near = NearReferences.from(this.#stored.vectors.bank, slots);
  }
}

/** Throws `damaged` if the stored index's manifest is broken or of another version. */
export async function openSearchIndex(ports: IndexPorts): Promise<SearchIndex> {
  return new DiaryIndex(ports, await StoredIndex.open(ports.storage));
}
