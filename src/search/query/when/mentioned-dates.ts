import type { Span } from '../../../memory/memory.ts';
import { type DayRange, dayRangeOf, type WallClock } from '../../../memory/when.ts';

export interface DateMention extends Span, DayRange {}

/** The other days that a text written at `when` speaks of. */
export function mentionedDates(text: string, when: WallClock | null): DateMention[] {
  if (when === null) return [];
  const day = dayRangeOf(when).from - 1;
  return [...text.matchAll(/\b(?:yesterday|last night)\b/gi)].map((match) => ({
    start: match.index,
    end: match.index + match[0].length,
    from: day,
    to: day,
  }));
}
