import { dayOf, isWallClock, localWallClock, precisionOf, timeOf, type WallClock } from '../../diary/when.ts';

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

/** Carries a change over to the fields that are not on show, so that switching between them keeps the date. */
export function changeForm(form: WhenForm, fields: Partial<WhenForm>): WhenForm {
  const next = { ...form, ...fields };
  if (fields.day) return { ...next, month: fields.day.slice(5, 7), year: fields.day.slice(0, 4) };
  if (fields.month === undefined && fields.year === undefined) return next;
  const month = `${next.year.trim()}-${next.month}`;
  return { ...next, day: [`${month}-${next.day.slice(8)}`, `${month}-01`].find(isWallClock) ?? next.day };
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
  const digits = known === 'day' ? day.slice(0, 4) : year.trim();
  const when = { day: time ? `${day}T${time}` : day, month: `${digits}-${month}`, year: digits }[known];
  if (known === 'day' && !isWallClock(when)) return { problem: 'Fill in a real day, month and year.' };
  // A date field turns a typed "15" into 0015.
  return /^[1-9]\d{3}$/.test(digits)
    ? { when }
    : { problem: 'Write the year with four digits, such as 1998.' };
}
