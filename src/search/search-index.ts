import type { Searchable } from '../diary/annexes.ts';
import type { CatalogueEntry } from '../diary/catalogue.ts';
import {
  type Axis,
  byPack,
  EMBEDDING_PACKS,
  type EmbeddingPack,
  type Encoder,
  packOf,
} from '../diary/encoding.ts';
import type { Knowledge } from '../diary/facts.ts';
import type { Language } from '../language/language.ts';
import { loadLanguage } from '../language/load.ts';
import { currentFilters } from '../language/names/current-filters.ts';
import type { NameBook } from '../language/names/name-book.ts';
import type { Lens } from './blend/across.ts';
import { isOtherLanguage } from './blend/english.ts';
import { buildSegment, type CutMemory, cutMemory } from './index/build-segment.ts';
import { Catalogue } from './index/catalogue.ts';
import { IndexContents } from './index/contents.ts';
import { Embedder } from './index/embedder.ts';
import { LoadedMemories } from './index/loaded-memories.ts';
import { chooseMerge, MAX_SEGMENT_PASSAGES } from './index/merge-policy.ts';
import type { Located } from './index/segment-set.ts';
import type { Corpus } from './rank/corpus.ts';
import { type RelatedRequest, relatedTo } from './rank/related.ts';
import { rankingKeyOf, Search } from './search.ts';
import type { IndexPorts, IndexProgress, Readers, SearchRequest, SearchResponse } from './types.ts';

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

/**
 * The index of one diary. Calls that change it are made one at a time, but any call may come while
 * `embedNext` waits for the encoder, and a search may come at any moment.
 */
export class SearchIndex {
  readonly #ports: IndexPorts;
  readonly #contents: IndexContents;
  readonly #embedders: Record<EmbeddingPack, Embedder>;
  readonly #memories: LoadedMemories;
  /** By code: every language that a memory is in, or has been in. */
  readonly #languages = new Map<string, Language>();
  #knowledge: Knowledge = { facts: [], nameEdits: [] };
  #lastCatalogue: Catalogue | null = null;
  #last: { key: string; catalogue: Catalogue; search: Search } | null = null;

  private constructor(ports: IndexPorts, contents: IndexContents) {
    this.#ports = ports;
    this.#contents = contents;
    this.#embedders = byPack((pack) => new Embedder(contents.spaces[pack], contents.segments, ports));
    this.#memories = new LoadedMemories(contents.segments, ports);
  }

  /** Throws `damaged` if the stored index's manifest is broken or of another version. */
  static async open(ports: IndexPorts): Promise<SearchIndex> {
    const index = new SearchIndex(ports, await IndexContents.open(ports.storage));
    await index.#load(index.#contents.segments.languages.keys());
    return index;
  }

  /** The mark given with the last `apply`. It is stored with the index, and null in a new one. */
  get cursor(): string | null {
    return this.#contents.cursor;
  }

  /** Makes changes findable by keyword and queues the passages that are new. */
  async apply(changed: Searchable[], removed: string[], cursor: string): Promise<void> {
    const latest = new Map(changed.map((memory) => [memory.id, memory]));
    for (const id of removed) latest.delete(id);
    const cut = await Promise.all([...latest.values()].map((memory) => cutMemory(memory, this.#ports)));
    await this.#load(cut.map(({ language }) => language));
    const built = Array.from(inSegments(cut), (group) =>
      buildSegment(group, this.#ports.language, this.#languages),
    );

    // Nothing below waits, so a search sees all of the change or none of it.
    this.#last = null;
    const { segments, spaces } = this.#contents;
    const hasVector = (key: number): boolean =>
      Object.values(spaces).some(({ vectors }) => vectors.slotOf(key) >= 0);
    for (const id of removed) this.#remove(id);
    for (const { memory, passages } of cut) {
      const kept = new Set(passages.map(({ key }) => key));
      for (const key of this.#remove(memory.id)) {
        if (!kept.has(key) && hasVector(key)) this.#contents.replacedKeys.push(key);
      }
    }
    for (const segment of built) segments.add(segment);
    this.#memories.changed([...latest.values()], removed);
    for (const embedder of Object.values(this.#embedders))
      for (const { memory } of cut) embedder.added(segments.get(memory.id) as Located);
    this.#contents.cursor = cursor;
  }

  /** Embeds up to `encoder.batchSize` passages that wait and are not under way, newest first, and returns how many. */
  embedNext(encoder: Encoder): Promise<number> {
    return this.#embedders[packOf(encoder)].embedNext(encoder);
  }

  /** Reads a small diary's rows and memories, so that no search of it waits for the disk. */
  async loadIfSmall(): Promise<void> {
    for (const { rows } of Object.values(this.#contents.spaces)) await rows.loadAll();
    await this.#memories.loadAll();
  }

  /** Those that it holds vectors of. */
  packs(): EmbeddingPack[] {
    return EMBEDDING_PACKS.filter((pack) => this.#contents.spaces[pack].modelId !== null);
  }

  /** Deletes one pack's vectors. The others stay as they are. */
  forget(pack: EmbeddingPack): void {
    this.#embedders[pack].clear();
    this.#last = null;
  }

  /** Does one short slice of idle upkeep, and returns whether more is waiting. */
  async maintain(): Promise<boolean> {
    const contents = this.#contents;
    const sources = chooseMerge(contents.segments.segments);
    const stale = Object.values(this.#embedders).find((each) =>
      each.space.near.isStaleAt(each.embeddedCount),
    );
    if (sources.length > 0) contents.segments.merge(sources);
    else if (contents.replacedKeys.length > MAX_REPLACED_KEYS) this.#dropUnused(contents.replacedKeys);
    else if (stale) stale.refreshNear();
    else return false;
    return true;
  }

  /** Stores what has changed, all or nothing. */
  flush(): Promise<void> {
    return this.#contents.flush();
  }

  /** Rewrites storage so that no trace of a removed memory is left. */
  purge(): Promise<void> {
    const { segments, spaces } = this.#contents;
    for (const segment of segments.segments.filter(({ dead }) => dead.size > 0)) segments.merge([segment]);
    this.#dropUnused(Object.values(spaces).flatMap(({ vectors }) => vectors.keys));
    for (const embedder of Object.values(this.#embedders)) embedder.refreshNear();
    return this.flush();
  }

  progress(pack: EmbeddingPack = 'text'): IndexProgress {
    const { memoryCount, passageCount } = this.#contents.segments;
    return { memories: memoryCount, passages: passageCount, embedded: this.#embedders[pack].doneCount };
  }

  setKnowledge(knowledge: Knowledge): void {
    this.#knowledge = knowledge;
  }

  /** Newest first. The same array is returned until something changes. */
  entries(): readonly CatalogueEntry[] {
    return this.#catalogue().entries();
  }

  /** How many memories are in each language, by ISO 639 code, the commonest first. */
  languages(): { code: string; memories: number }[] {
    return Array.from(this.#contents.segments.languages, ([code, memories]) => ({ code, memories })).sort(
      (a, b) => b.memories - a.memories,
    );
  }

  /** The diary's people and places. The same book is returned until something changes. */
  names(): NameBook {
    return this.#catalogue().names;
  }

  /**
   * Without encoders it ranks by keywords, names and dates. Without readers only the very words make a good
   * match, and nothing is answered. Asking again with readers, or for another view, ranks nothing again.
   */
  search(
    request: SearchRequest,
    encoders: Encoder | readonly Encoder[] | null,
    readers: Readers = [],
    signal?: AbortSignal,
  ): Promise<SearchResponse> {
    const { knowledge } = request;
    const catalogue = knowledge
      ? new Catalogue(this.#contents.segments, knowledge, this.#ports.language, this.#languages)
      : this.#catalogue();
    const lenses = byPack((pack) => this.#lens(catalogue, pack, [encoders ?? []].flat()));
    const key = JSON.stringify([
      rankingKeyOf(request),
      byPack((pack) => [
        lenses[pack].encoder?.modelId,
        lenses[pack].without,
        this.#embedders[pack].embeddedCount,
      ]),
    ]);
    if (this.#last?.key !== key || this.#last.catalogue !== catalogue) {
      const filters = request.filters && currentFilters(request.filters, catalogue.names);
      this.#last = {
        key,
        catalogue,
        search: new Search(lenses, { ...request, filters }),
      };
    }
    return this.#last.search.respond(request, readers, signal);
  }

  /** The ids of the memories nearest to one, overall or along an axis. */
  related(id: string, axis: Axis | null, limit: number, accept: RelatedRequest['accept']): Promise<string[]> {
    const { record, slots } = this.#contents.segments.get(id) ?? {};
    const isOther = isOtherLanguage(record?.language ?? null) && slots?.languages.some((slot) => slot >= 0);
    return relatedTo(this.#corpus(this.#catalogue(), isOther ? 'languages' : 'text'), {
      id,
      axis,
      limit,
      accept,
    });
  }

  async #load(codes: Iterable<string>): Promise<void> {
    for (const code of new Set(codes)) this.#languages.set(code, await loadLanguage(code));
  }

  #catalogue(): Catalogue {
    const { segments } = this.#contents;
    const last = this.#lastCatalogue;
    if (last?.layout === segments.layout() && last.knowledge === this.#knowledge) return last;
    this.#lastCatalogue = new Catalogue(segments, this.#knowledge, this.#ports.language, this.#languages);
    return this.#lastCatalogue;
  }

  #lens(catalogue: Catalogue, pack: EmbeddingPack, encoders: Encoder[]): Lens {
    const { space, embeddedCount } = this.#embedders[pack];
    // A query from one model says nothing about vectors from another, nor about the branches of another adapter.
    const encoder = encoders.find((each) => packOf(each) === pack && space.sharesBaseWith(each));
    return {
      corpus: this.#corpus(catalogue, pack),
      encoder: (embeddedCount > 0 && encoder) || null,
      without: encoder && !space.sharesBranchesWith(encoder) ? ['axis'] : [],
    };
  }

  #corpus(catalogue: Catalogue, pack: EmbeddingPack): Corpus {
    const { vectors, near, rows, unrelatedPassages } = this.#contents.spaces[pack];
    return {
      catalogue,
      pack,
      vectors,
      near,
      unrelatedPassages,
      loadMemories: (ids) => this.#memories.load(ids),
      rowAtHand: (key) => rows.atHand(key),
      readRows: async (keys) => {
        const embedded = new Set(keys.filter((key) => vectors.slotOf(key) >= 0));
        const found = await rows.read(keys);
        keys.forEach((key, at) => {
          if (!found[at] && embedded.has(key)) this.#embedders[pack].lost(key);
        });
        return found;
      },
    };
  }

  /** Returns the keys of the memory's passages. */
  #remove(id: string): Iterable<number> {
    const located = this.#contents.segments.get(id);
    if (!located) return [];
    for (const embedder of Object.values(this.#embedders)) embedder.removing(located);
    this.#contents.segments.remove(id);
    return located.keys;
  }

  #dropUnused(keys: readonly number[]): void {
    const live = this.#contents.segments.liveKeys();
    const unused = keys.filter((key) => !live.has(key));
    for (const pack of this.packs()) this.#embedders[pack].drop(unused);
    this.#contents.replacedKeys = [];
  }
}
