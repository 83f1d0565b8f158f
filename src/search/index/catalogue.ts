import { memoize } from 'es-toolkit';
import type { CatalogueEntry } from '../../diary/catalogue.ts';
import type { Knowledge } from '../../diary/facts.ts';
import { newestFirst } from '../../diary/memory.ts';
import type { Language } from '../../language/language.ts';
import { CLUE } from '../../language/names/mentions.ts';
import { createNameBook, type NameBook } from '../../language/names/name-book.ts';
import type { DiaryLanguage } from '../../language/reading.ts';
import type { Layout } from './layout.ts';
import type { MemoryRecord } from './memory-record.ts';
import type { SegmentSet } from './segment-set.ts';

/** One state of the diary under one state of the user's knowledge. Each part is made when first needed. */
export class Catalogue {
  readonly layout: Layout;
  readonly knowledge: Knowledge;
  /** The usual one, which cuts every entry into passages and finds its names. */
  readonly language: Language;
  /** The commonest first. */
  readonly languages: readonly DiaryLanguage[];
  readonly names: NameBook;
  readonly #byMemory: (CatalogueEntry | undefined)[];
  /** Many entries have the same people or places, and share one list of them. */
  readonly #shared = memoize((names: string[]) => names, { getCacheKey: (names) => names.join('\n') });
  #sorted: CatalogueEntry[] | null = null;

  constructor(
    segments: SegmentSet,
    knowledge: Knowledge,
    language: Language,
    loaded: ReadonlyMap<string, Language>,
  ) {
    this.layout = segments.layout();
    this.knowledge = knowledge;
    this.language = language;
    this.languages = Array.from(segments.languages, ([code, memories]) => ({
      language: loaded.get(code) as Language,
      memories,
    })).sort((a, b) => b.memories - a.memories);
    this.names = createNameBook(segments.mentions, knowledge, language);
    this.#byMemory = Array<undefined>(this.layout.records.length);
  }

  recordAt(memory: number): MemoryRecord {
    return this.layout.records[memory] as MemoryRecord;
  }

  entryAt(memory: number): CatalogueEntry {
    this.#byMemory[memory] ??= this.#entryOf(this.recordAt(memory));
    return this.#byMemory[memory];
  }

  /** Newest first. */
  entries(): readonly CatalogueEntry[] {
    const { isLive } = this.layout;
    this.#sorted ??= Array.from(isLive.keys())
      .filter((memory) => isLive[memory])
      .map((memory) => this.entryAt(memory))
      .sort(newestFirst);
    return this.#sorted;
  }

  /** Written out, since the first screen asks for every entry. */
  #entryOf(record: MemoryRecord): CatalogueEntry {
    const { id, when, sequence, journal, kind, author, starred, tags, photoCount, otherFiles, textWidth } =
      record;
    const named = this.names.resolve(record.mentions);
    const [people, places] = [this.#shared(named.people), this.#shared(named.places)];
    const address = this.names.resolve(
      record.mentions.filter((each) => each.startsWith(CLUE.placeField)),
    ).places;
    // Where the entry's own place is "not a name", they must not pass to a place that its text mentions.
    const coordinates = address.length > 0 ? record.coordinates : null;
    const entry: CatalogueEntry = {
      id,
      when,
      sequence,
      journal,
      kind,
      author,
      starred,
      tags,
      people,
      places,
      photoCount,
      otherFiles,
      textWidth,
      coordinates,
    };
    if (address.length > 1) entry.within = this.#shared(address.slice(1));
    return record.folder === undefined ? entry : { ...entry, folder: record.folder, fileDay: record.fileDay };
  }
}
