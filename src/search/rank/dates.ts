import type { Layout } from '../index/layout.ts';
import type { WhenReading } from '../query/reading.ts';
import { closenessTo } from '../query/when/closeness.ts';

/** An entry that says "yesterday" is a little less surely about that day than about its own. */
const MENTIONED_SHARE = 0.9;

/** By memory, from 0 to 1: how near it is to the query's date, by its own date or one that it speaks of. */
export function scoreDates({ records }: Layout, when: WhenReading): Float32Array {
  const closeness = closenessTo(when);
  const scores = new Float32Array(records.length);
  records.forEach(({ days, minute }, memory) => {
    let best = 0;
    for (let at = 0; at < days.length; at += 2) {
      const from = days[at] as number;
      const to = days[at + 1] as number;
      best = Math.max(
        best,
        at === 0 ? closeness(from, to, minute) : MENTIONED_SHARE * closeness(from, to, -1),
      );
    }
    scores[memory] = best;
  });
  return scores;
}
