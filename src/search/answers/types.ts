import type { Citation } from '../../diary/citation.ts';
import type { WallClock } from '../../diary/when.ts';

/** Another entry's answer is shown beside the best when its log-odds are within this. */
export const RIVAL_ODDS = 1;

interface Grounded {
  /** The log-odds that it is right, by the reader's calibration. */
  odds: number;
  citations: Citation[];
}

export interface DateAnswer extends Grounded {
  kind: 'when' | 'how-long-ago';
  order: 'first' | 'last' | null;
  from: WallClock;
  to: WallClock;
  /** Negative for a day still to come. */
  daysAgo: number;
  /** The entry's own words, such as "last Friday", when the date comes from them and not from its heading. */
  said: string | null;
}

/** The writer's own words, or the entry's own place or people. */
export interface WordsAnswer extends Grounded {
  kind: 'words';
  text: string;
}

/** One citation for each occasion counted, oldest first. */
export interface CountAnswer extends Grounded {
  kind: 'how-often';
}

export type Answer = DateAnswer | WordsAnswer | CountAnswer;
