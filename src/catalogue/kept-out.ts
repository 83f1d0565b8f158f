import { DiaryError } from '../base/errors.ts';
import type { KeptOut } from '../diary/catalogue.ts';
import { isWallClock } from '../diary/when.ts';
import type { Renamer } from '../language/names/renaming.ts';
import { nameKey } from '../language/words.ts';

type Period = KeptOut['periods'][number];

function checkPeriod({ from, to }: Period): void {
  if (!isWallClock(from) || !isWallClock(to)) {
    throw new DiaryError('bad-input', 'A period needs a first and a last date.');
  }
  if (from.slice(0, to.length) > to) {
    throw new DiaryError('bad-input', 'That period ends before it begins.');
  }
}

export function withoutKeptOut(current: KeptOut, removed: Partial<KeptOut>): KeptOut {
  const ids = new Set(removed.entries);
  return {
    entries: current.entries.filter((id) => !ids.has(id)),
    people: current.people.filter((name) => !removed.people?.includes(name)),
    periods: current.periods.filter(
      ({ from, to }) => !removed.periods?.some((period) => period.from === from && period.to === to),
    ),
  };
}

export function withKeptOut(current: KeptOut, added: Partial<KeptOut>): KeptOut {
  const { entries = [], people = [], periods = [] } = added;
  periods.forEach(checkPeriod);
  const rest = withoutKeptOut(current, added);
  return {
    entries: [...rest.entries, ...entries],
    people: [...rest.people, ...people],
    periods: [...rest.periods, ...periods],
  };
}

/** Finds kept-out people among today's names, so that a rename or a nickname never lets one back in. */
export function underCurrentNames(keptOut: KeptOut, names: readonly string[], rename: Renamer): KeptOut {
  const keys = new Set(keptOut.people.map((name) => nameKey(rename('person', name) ?? name)));
  return { ...keptOut, people: names.filter((name) => keys.has(nameKey(name))) };
}
