import { holds } from '../index/keywords/lookup.ts';
import type { Ranked } from '../rank/rank.ts';
import type { PartialMatch } from '../types.ts';
import { eventTermsOf, namedTest } from './named.ts';

function countAmong(eligible: Uint8Array, has: (memory: number) => boolean): number {
  let count = 0;
  for (let memory = 0; memory < eligible.length; memory++) if (eligible[memory] && has(memory)) count += 1;
  return count;
}

/** With no good match for a query that names a person or a place: how often the diary has each part of it. */
export function partialMatchOf({ corpus: { catalogue }, query }: Ranked): PartialMatch | null {
  const { named, topic } = query.reading;
  if (named.length === 0) return null;
  const { eligible } = query;
  const terms = eventTermsOf(query);
  const hasEvent = (memory: number): boolean => terms.every(({ found }) => holds(found.memories, memory));
  const withEvent = (terms[0]?.found.memories.items ?? []).filter(
    (memory) => eligible[memory] && hasEvent(memory),
  );

  // The words as typed, from the event's first to its last, unless a name lies between them.
  const [first, last] = [terms[0]?.label ?? '', terms.at(-1)?.label ?? ''];
  const stretch = topic.slice(topic.indexOf(first), topic.lastIndexOf(last) + last.length);
  const isWhole = stretch !== '' && !named.some(({ label }) => stretch.includes(label));
  const label = isWhole ? stretch : terms.map((term) => term.label).join(' ');
  return {
    event: terms.length > 0 ? { label, count: withEvent.length } : null,
    named: named.map((each) => ({
      label: each.names.length === 1 ? (each.names[0] as string) : each.label,
      count: countAmong(eligible, namedTest(catalogue, query, each)),
    })),
  };
}
