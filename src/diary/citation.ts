import { showsAsTyped } from './markup.ts';
import type { Memory, Span } from './memory.ts';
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
}

export function cite({ memory, passage }: { memory: Memory; passage: Span }): Citation {
  const { start, end } = passage;
  return {
    memoryId: memory.id,
    when: memory.when,
    passage: { start, end },
    quote: memory.text.slice(start, end),
    ...(showsAsTyped(memory) && { markup: 'plain' }),
  };
}
