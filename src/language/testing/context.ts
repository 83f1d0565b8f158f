import type { Knowledge } from '../../diary/facts.ts';
import { createMemory, type Memory } from '../../diary/memory.ts';
import { dayRangeOf } from '../../diary/when.ts';
import { language as english } from '../en/language.ts';
import { mentionsOf } from '../names/mentions.ts';
import { createNameBook } from '../names/name-book.ts';
import type { QueryContext } from '../reading.ts';
import { fold, wordsOf } from '../words.ts';

function tallyOf(lists: string[][]) {
  const tally = new Map<string, number>();
  for (const item of lists.flatMap((list) => [...new Set(list)])) tally.set(item, (tally.get(item) ?? 0) + 1);
  return tally;
}

export function memoriesOf(entries: (string | Partial<Memory>)[]) {
  return entries.map((entry, index) =>
    createMemory({ id: `m${index}`, ...(typeof entry === 'string' ? { text: entry } : entry) }),
  );
}

export function bookOf(memories: Memory[], knowledge: Partial<Knowledge> = {}) {
  return createNameBook(
    tallyOf(memories.map((memory) => mentionsOf(memory, english))),
    { facts: [], nameEdits: [], ...knowledge },
    english,
  );
}

/** A diary of 2015 to 2025, searched on Tuesday 1 July 2025. */
export function contextOf(
  entries: (string | Partial<Memory>)[],
  overrides: Partial<QueryContext> = {},
): QueryContext {
  const memories = memoriesOf(entries);
  const stems = tallyOf(
    memories.map(({ text }) => wordsOf(text).map(({ folded }) => english.stemOf(folded))),
  );
  return {
    language: english,
    languages: [{ language: english, memories: memories.length }],
    now: '2025-07-01T10:00',
    hemisphere: 'north',
    span: { from: dayRangeOf('2015').from, to: dayRangeOf('2025-06').to },
    names: bookOf(memories, { facts: [...(overrides.facts ?? [])] }),
    facts: [],
    dismissed: [],
    countWord: (word) => stems.get(english.stemOf(fold(word))) ?? 0,
    hasWord: (word) => stems.has(english.stemOf(fold(word))),
    hasStandIn: () => false,
    findEvents: async () => [],
    ...overrides,
  };
}
