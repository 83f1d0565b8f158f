import type { Question } from '../../engine/contract.ts';
import { formatWhen } from '../kit/format.ts';

function periodOf({ from, to }: { from?: string; to?: string }): string | undefined {
  if (from === undefined) return to && `entries up to ${formatWhen(to)}`;
  if (to === undefined) return `entries from ${formatWhen(from)}`;
  return from === to ? formatWhen(from) : `${formatWhen(from)} to ${formatWhen(to)}`;
}

/** Each filter that is on, in words. */
export function narrowingOf({ filters = {}, period }: Pick<Question, 'filters' | 'period'>): string[] {
  const { journal, person, place, tag, starred, withPhotos } = filters;
  return [
    journal && `the journal “${journal}”`,
    person && `entries with ${person}`,
    place && `entries at ${place}`,
    tag && `#${tag}`,
    starred && 'starred entries',
    withPhotos && 'entries with photos',
    periodOf(filters),
    period && periodOf(period),
  ].filter((label) => typeof label === 'string');
}

export function narrowedTo(narrowing: string[]): string {
  return `This search is narrowed to ${new Intl.ListFormat('en-GB').format(narrowing)}.`;
}
