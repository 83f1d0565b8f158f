/** Month and weekday names come from the platform. Where two languages disagree on a word, the first wins. */
const LOCALES = 'en en-GB de fr es it pt nl sv da nb fi pl cs sk hu ro tr el ru uk id ca'.split(' ');

interface Names {
  months: Map<string, number>;
  /** Spelled out in full, or English: not mistakable for a word such as "set" or "ago". */
  plainMonths: Set<string>;
  weekdays: Map<string, number[]>;
}

let cached: Names | undefined;

/** 1 to 12, or null. */
export function monthNamed(word: string): number | null {
  return names().months.get(keyOf(word)) ?? null;
}

export function isPlainMonthName(word: string): boolean {
  return names().plainMonths.has(keyOf(word));
}

/** 0 for Sunday. Several when languages disagree, and none if the word is no weekday. */
export function weekdaysNamed(word: string): number[] {
  return names().weekdays.get(keyOf(word)) ?? [];
}

function keyOf(word: string): string {
  return word
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\p{M}.]/gu, '');
}

function names(): Names {
  if (cached) return cached;
  cached = {
    months: new Map([['mrz', 3]]),
    plainMonths: new Set(),
    weekdays: new Map(Object.entries({ tues: [2], weds: [3], thur: [4], thurs: [4] })),
  };
  for (const locale of LOCALES) {
    for (const width of ['long', 'short'] as const) {
      addMonths(cached, locale, width);
      addWeekdays(cached, locale, width);
    }
  }
  return cached;
}

function addMonths({ months, plainMonths }: Names, locale: string, width: 'long' | 'short'): void {
  // Many languages inflect a month that follows a day.
  for (const day of ['numeric', undefined] as const) {
    const format = new Intl.DateTimeFormat(locale, { month: width, day, timeZone: 'UTC' });
    for (let month = 1; month <= 12; month++) {
      const parts = format.formatToParts(Date.UTC(2001, month - 1, 15));
      const key = keyOf(parts.find((part) => part.type === 'month')?.value ?? '');
      if (!months.has(key)) months.set(key, month);
      if (width === 'long' || locale.startsWith('en')) plainMonths.add(key);
    }
  }
}

function addWeekdays({ weekdays }: Names, locale: string, width: 'long' | 'short'): void {
  const format = new Intl.DateTimeFormat(locale, { weekday: width, timeZone: 'UTC' });
  for (let weekday = 0; weekday < 7; weekday++) {
    // 7 January 2001 was a Sunday.
    const key = keyOf(format.format(Date.UTC(2001, 0, 7 + weekday)));
    weekdays.set(key, [...(weekdays.get(key) ?? []), weekday]);
  }
}
