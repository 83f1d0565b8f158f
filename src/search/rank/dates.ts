import type { WhenReading } from '../../language/reading.ts';
import { find, phrasePattern, type Searchable } from '../index/keywords/lookup.ts';
import { DATE_FIELDS, MENTIONED } from '../index/segment.ts';
import { closenessTo } from './closeness.ts';

/** An entry that says "yesterday" is a little less surely about that day than about its own. */
const MENTIONED_SHARE = 0.9;
/** An entry that has "1.5.13" in it comes before those of 1 May 2013. */
const AS_WRITTEN = 1.05;

/** By memory, from 0 to 1: how near it is to the query's date, by its own date or one that it speaks of. */
export function scoreDates(index: Searchable, when: WhenReading): Float32Array {
  const { parts, records } = index.layout;
  const closeness = closenessTo(when);
  const scores = new Float32Array(records.length);
  for (const { segment, firstMemory } of parts) {
    const { dates } = segment;
    for (let at = 0; at < dates.length; at += DATE_FIELDS) {
      const memory = firstMemory + (dates[at] as number);
      const minute = dates[at + 3] as number;
      const share = minute === MENTIONED ? MENTIONED_SHARE : 1;
      const score = share * closeness(dates[at + 1] as number, dates[at + 2] as number, minute);
      if (score > (scores[memory] as number)) scores[memory] = score;
    }
  }
  for (const figure of when.figures ?? []) {
    const score = /^\d+$/.test(figure) ? MENTIONED_SHARE : AS_WRITTEN;
    for (const memory of find(index, phrasePattern(figure)).memories.items)
      scores[memory] = Math.max(score, scores[memory] as number);
  }
  return scores;
}

/** A memory's closeness to the query's date, as a share of the most that any could have; 1 without a date. */
export function relativeCloseness(
  when: WhenReading | null,
  dates: Float32Array | null,
): (memory: number) => number {
  if (!when || !dates) return () => 1;
  const peak = when.ranges.reduce((most, { weight }) => Math.max(most, weight), 0) || 1;
  return (memory) => (dates[memory] as number) / peak;
}
