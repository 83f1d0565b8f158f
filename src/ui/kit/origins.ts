import type { Origin } from '../../diary/annexes.ts';
import type { Span } from '../../diary/memory.ts';

/** What an entry's address may point at. With `file`, the span lies in the text of that page or recording. */
export interface EntrySearch {
  from?: number;
  to?: number;
  file?: string;
  page?: number;
  /** Seconds. */
  at?: number;
}

export function entrySearchOf(passage: Span | undefined, origin: Origin | undefined): EntrySearch {
  // A label's passage lies in no text that the entry's screen could mark.
  if (origin && !origin.file) return {};
  const at = origin?.seconds === undefined ? undefined : Math.floor(origin.seconds);
  return { from: passage?.start, to: passage?.end, file: origin?.file?.id, page: origin?.page, at };
}

/** "4:05" or "1:04:05". */
export function formatMoment(seconds: number): string {
  return new Date(seconds * 1000)
    .toISOString()
    .slice(11, 19)
    .replace(/^0(?:0:0?)?/, '');
}
