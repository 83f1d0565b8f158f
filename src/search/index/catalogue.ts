import { pick } from 'es-toolkit';
import type { CatalogueEntry } from '../../diary/catalogue.ts';
import type { Knowledge } from '../../diary/facts.ts';
import { newestFirst } from '../../diary/memory.ts';
import type { Language } from '../../language/language.ts';
import { CLUE } from '../../language/names/mentions.ts';
import { createNameBook, type NameBook } from '../../language/names/name-book.ts';
import type { DiaryLanguage } from '../../language/reading.ts';
import type { Layout } from './layout.ts';
import { COPIED, type MemoryRecord } from './memory-record.ts';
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
      .flatMap((memory) => (isLive[memory] ? this.entryAt(memory) : []))
      .sort(newestFirst);
    return this.#sorted;
  }

  #entryOf(record: MemoryRecord): CatalogueEntry {
    const { photoCount, otherFiles, textWidth, coordinates, folder, fileDay } = record;
    const { people, places } = this.names.resolve(record.mentions);
    const address = record.mentions.filter((each) => each.startsWith(CLUE.placeField));
    const [own, ...within] = this.names.resolve(address).places;
    return {
      ...pick(record, COPIED),
      people,
      places,
      photoCount,
      otherFiles,
      textWidth,
      // Where the entry's own place is "not a name", they must not pass to a place that its text mentions.
      coordinates: own === undefined ? null : coordinates,
      ...(within.length > 0 && { within }),
      ...(folder !== undefined && { folder, fileDay }),
    };
  }
}
