import type { Citation } from '../../diary/citation.ts';
import type { WallClock } from '../../diary/when.ts';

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
