import { type Filters, matchesFilters } from '../../diary/catalogue.ts';
import type { QueryReading } from '../../language/reading.ts';
import type { Catalogue } from '../index/catalogue.ts';
import { find, type Pattern, phrasePattern } from '../index/keywords/lookup.ts';
import { tagWord } from '../index/keywords/tags.ts';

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
  const eligible = catalogue.layout.isLive.slice();
  const required: Pattern[] = [
    ...reading.phrases.map(phrasePattern).filter(({ words }) => words.length > 0),
    ...reading.tags.map((tag): Pattern => ({ kind: 'phrase', words: [tagWord(tag)] })),
  ];
  for (const pattern of required) {
    const holders = new Set(find(catalogue, pattern).memories.items);
    keepOnly(eligible, (memory) => holders.has(memory));
  }
  for (const memory of find(catalogue, ...reading.excluded.map(phrasePattern)).memories.items)
    eligible[memory] = 0;
  if (Object.values(filters).some((value) => value !== undefined && value !== false)) {
    keepOnly(eligible, (memory) => matchesFilters(catalogue.entryAt(memory), filters));
  }
  return eligible;
}
