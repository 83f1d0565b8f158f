import type { CatalogueEntry } from '../../diary/catalogue.ts';
import { newestFirst } from '../../diary/memory.ts';

export function entry(id: string, when: string | null, fields: Partial<CatalogueEntry> = {}): CatalogueEntry {
  return {
    id,
    when,
    sequence: 0,
    journal: 'Diary',
    kind: 'entry',
    author: null,
    starred: false,
    people: [],
    places: [],
    tags: [],
    photoCount: 0,
    otherFiles: [],
    textWidth: 0,
    coordinates: null,
    ...fields,
  };
}

export function message(id: string, when: string | null, fields: Partial<CatalogueEntry> = {}) {
  return entry(id, when, { kind: 'message', journal: 'Family', ...fields });
}

export function catalogue(...entries: CatalogueEntry[]) {
  return entries.sort(newestFirst);
}
