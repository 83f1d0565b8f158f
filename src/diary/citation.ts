import { type Origin, originAt, type Sheet } from './annexes.ts';
import { showsAsTyped } from './markup.ts';
import type { Span } from './memory.ts';
import type { WallClock } from './when.ts';

/** A passage that an answer or a fact rests on. */
export interface Citation {
  memoryId: string;
  when: WallClock | null;
  passage: Span;
  quote: string;
  markup?: 'plain';
  /** The words of `quote` that are an answer. */
  mark?: Span;
  /** Where the quotation is from, if not from the entry's own text. `passage` then lies in that. */
  origin?: Origin;
}

export function cite({ memory, passage }: { memory: Sheet; passage: Span }): Citation {
  const { start, end } = passage;
  return {
    memoryId: memory.id,
    when: memory.when,
    passage: { start, end },
    quote: memory.text.slice(start, end),
    ...(showsAsTyped(memory) && { markup: 'plain' }),
    ...(memory.annex && { origin: originAt(memory.annex, start) }),
  };
}
