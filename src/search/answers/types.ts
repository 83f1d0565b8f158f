import { showsAsTyped } from '../../diary/markup.ts';
import type { Span } from '../../diary/memory.ts';
import type { WallClock } from '../../diary/when.ts';
import type { Hit } from '../types.ts';

/** A passage that an answer or a fact rests on. */
export interface Citation {
  memoryId: string;
  when: WallClock | null;
  passage: Span;
  quote: string;
  markup?: 'plain';
}

export interface DateAnswer {
  kind: 'when' | 'how-long-ago';
  order: 'first' | 'last' | null;
  from: WallClock;
  to: WallClock;
  /** Negative for a day still to come. */
  daysAgo: number;
  /** The entry's own words, such as "last Friday", when the date comes from them and not from its heading. */
  said: string | null;
  citations: Citation[];
}

export interface NameAnswer {
  kind: 'where' | 'who';
  names: string[];
  citations: Citation[];
}

/** One citation for each occasion counted, oldest first. */
export interface CountAnswer {
  kind: 'how-often';
  citations: Citation[];
}

export type Answer = DateAnswer | NameAnswer | CountAnswer;

export function cite({ memory, passage }: Pick<Hit, 'memory' | 'passage'>): Citation {
  const { start, end } = passage;
  return {
    memoryId: memory.id,
    when: memory.when,
    passage: { start, end },
    quote: memory.text.slice(start, end),
    ...(showsAsTyped(memory) && { markup: 'plain' }),
  };
}
