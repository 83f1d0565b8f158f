import { memoize } from 'es-toolkit';
import { type DayRange, dayText, type WallClock } from '../../diary/when.ts';

/** The ends of a range as coarsely as they can be told: the whole of 2021 is "2021" to "2021". */
export function wallClocksOf({ from, to }: DayRange): { from: WallClock; to: WallClock } {
  const [first, next] = [dayText(from), dayText(to + 1)];
  const startsBoth = (ending: string): boolean => first.endsWith(ending) && next.endsWith(ending);
  const length = startsBoth('-01-01') ? 4 : startsBoth('-01') ? 7 : 10;
  return { from: first.slice(0, length), to: dayText(to).slice(0, length) };
}

/** By the length of the wall clock that it is to show. */
const formatFor = memoize((length: number) => {
  const [month, day] = [length > 4 ? 'short' : undefined, length > 7 ? 'numeric' : undefined] as const;
  return new Intl.DateTimeFormat(undefined, { timeZone: 'UTC', year: 'numeric', month, day });
});

/** In the device's locale. */
export function describeDays(days: DayRange): string {
  return formatFor(wallClocksOf(days).from.length).formatRange(days.from * 86_400_000, days.to * 86_400_000);
}
