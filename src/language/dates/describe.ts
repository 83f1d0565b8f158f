import { type DayRange, dayText, type WallClock } from '../../diary/when.ts';

/** The ends of a range as coarsely as they can be told: the whole of 2021 is "2021" to "2021". */
export function wallClocksOf({ from, to }: DayRange): { from: WallClock; to: WallClock } {
  const [first, next] = [dayText(from), dayText(to + 1)];
  const startsBoth = (ending: string): boolean => first.endsWith(ending) && next.endsWith(ending);
  const length = startsBoth('-01-01') ? 4 : startsBoth('-01') ? 7 : 10;
  return { from: first.slice(0, length), to: dayText(to).slice(0, length) };
}

const formats = new Map<number, Intl.DateTimeFormat>();

/** In the device's locale. */
export function describeDays(days: DayRange): string {
  const { length } = wallClocksOf(days).from;
  const format =
    formats.get(length) ??
    new Intl.DateTimeFormat(undefined, {
      timeZone: 'UTC',
      year: 'numeric',
      month: length > 4 ? 'short' : undefined,
      day: length > 7 ? 'numeric' : undefined,
    });
  formats.set(length, format);
  return format.formatRange(days.from * 86_400_000, days.to * 86_400_000);
}
