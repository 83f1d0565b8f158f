import { type Filters, matchesFilters } from '../../memory/catalogue.ts';
import type { Catalogue } from '../index/catalogue.ts';
import type { Layout } from '../index/layout.ts';
import { find, phrasePattern } from '../keywords/lookup.ts';
import { fold, wordsOf } from '../keywords/words.ts';
import type { QueryReading } from '../query/reading.ts';

function holdersOf(layout: Layout, phrase: string): number[] {
  return find(layout, phrasePattern(phrase)).memories.items;
}

function keepOnly(eligible: Uint8Array, isWanted: (memory: number) => boolean): void {
  for (let memory = 0; memory < eligible.length; memory++) {
    if (eligible[memory] && !isWanted(memory)) eligible[memory] = 0;
  }
}

/** By memory, 1 where it passes all that is strict: filters, "phrases", -words and #tags. */
export function eligibleMemories(
  catalogue: Catalogue,
  reading: QueryReading,
  filters: Filters = {},
): Uint8Array {
  const { layout } = catalogue;
  const eligible = layout.isLive.slice();
  for (const phrase of reading.phrases.filter((text) => wordsOf(text).length > 0)) {
    const holders = new Set(holdersOf(layout, phrase));
    keepOnly(eligible, (memory) => holders.has(memory));
  }
  for (const phrase of reading.excluded) {
    for (const memory of holdersOf(layout, phrase)) eligible[memory] = 0;
  }
  for (const wanted of reading.tags.map(fold)) {
    keepOnly(eligible, (memory) => catalogue.recordAt(memory).tags.some((tag) => fold(tag) === wanted));
  }
  if (Object.values(filters).some((value) => value !== undefined && value !== false)) {
    keepOnly(eligible, (memory) => matchesFilters(catalogue.entryAt(memory), filters));
  }
  return eligible;
}
