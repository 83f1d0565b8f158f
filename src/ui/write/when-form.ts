import {
  dayOf,
  isWallClock,
  localWallClock,
  precisionOf,
  timeOf,
  type WallClock,
} from '../../memory/when.ts';

/** What the date dialog's fields hold, which may be half typed. */
export interface WhenForm {
  known: 'day' | 'month' | 'year' | 'nothing';
  day: string;
  time: string;
  month: string;
  year: string;
}

export function formOf(when: WallClock | null, today: WallClock = localWallClock()): WhenForm {
  const precision = when === null ? 'nothing' : precisionOf(when);
  const day = when === null ? today.slice(0, 10) : (dayOf(when) ?? `${when}-01-01`.slice(0, 10));
  return {
    known: precision === 'time' ? 'day' : precision,
    day,
    time: timeOf(when) ?? '',
    month: day.slice(5, 7),
    year: day.slice(0, 4),
  };
}

/** The moment that the fields name, null for undated, or what is wrong with them. */
export function readForm({
  known,
  day,
  time,
  month,
  year,
}: WhenForm): { when: WallClock | null } | { problem: string } {
  if (known === 'nothing') return { when: null };
  if (known === 'day') {
    const when = time ? `${day}T${time}` : day;
    return isWallClock(when) ? { when } : { problem: 'Fill in a real day, month and year.' };
  }
  const digits = year.trim();
  if (!/^\d{4}$/.test(digits)) return { problem: 'Write the year with four digits, such as 1998.' };
  return { when: known === 'year' ? digits : `${digits}-${month}` };
}
