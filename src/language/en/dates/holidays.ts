import { dayNumber } from '../../../diary/when.ts';
import { range, weekdayOnOrAfter, weekdayOnOrBefore } from '../../dates/days.ts';
import type { WeightedRange } from '../../reading.ts';

/** The days of something that comes once a year, the likeliest reading first. */
export type Yearly = (year: number) => WeightedRange[];

const [SUNDAY, MONDAY, THURSDAY] = [0, 1, 4];
/** "Christmas" is the days themselves, and less surely the weeks of parties and markets before them. */
const RUN_UP_WEIGHT = 0.75;

/** Western Easter, by the anonymous Gregorian computus. */
function easterSunday(year: number): number {
  const cycle = year % 19;
  const century = Math.floor(year / 100);
  const inCentury = year % 100;
  const lunarShift = Math.floor((century - Math.floor((century + 8) / 25) + 1) / 3);
  const toFullMoon = (19 * cycle + century - Math.floor(century / 4) - lunarShift + 15) % 30;
  const toSunday =
    (32 + 2 * (century % 4) + 2 * Math.floor(inCentury / 4) - toFullMoon - (inCentury % 4)) % 7;
  const correction = Math.floor((cycle + 11 * toFullMoon + 22 * toSunday) / 451);
  return dayNumber(year, 3, 22 + toFullMoon + toSunday - 7 * correction);
}

/** By the Julian computus, on a calendar that is 13 days behind until 2100. */
function orthodoxEaster(year: number): number {
  const toFullMoon = (19 * (year % 19) + 15) % 30;
  const toSunday = (2 * (year % 4) + 4 * (year % 7) - toFullMoon + 34) % 7;
  return dayNumber(year, 3, 22 + toFullMoon + toSunday + 13);
}

type DayInYear = (year: number) => number;

const fixed =
  (month: number, day: number): DayInYear =>
  (year) =>
    dayNumber(year, month, day);
const fromEaster =
  (days: number): DayInYear =>
  (year) =>
    easterSunday(year) + days;
const nthWeekday =
  (month: number, weekday: number, nth: number): DayInYear =>
  (year) =>
    weekdayOnOrAfter(dayNumber(year, month, 1), weekday) + 7 * (nth - 1);
const lastMonday =
  (month: number): DayInYear =>
  (year) =>
    weekdayOnOrBefore(dayNumber(year, month + 1, 0), MONDAY);

/** A date in another calendar, looked for from a Gregorian day on. The runtime knows those calendars. */
function inCalendar(calendar: string, month: RegExp, day: number, earliest: DayInYear): DayInYear {
  let format: Intl.DateTimeFormat | undefined;
  return (year) => {
    format ??= new Intl.DateTimeFormat('en', { calendar, month: 'numeric', day: 'numeric', timeZone: 'UTC' });
    let candidate = earliest(year);
    for (let months = 0; months < 14; months++) {
      const parts = format.formatToParts(candidate * 86_400_000);
      const part = (type: string): string => parts.find((each) => each.type === type)?.value ?? '';
      const firstOfMonth = candidate - Number(part('day')) + 1;
      if (month.test(part('month'))) return firstOfMonth + day - 1;
      candidate = firstOfMonth + 30;
    }
    return candidate;
  };
}

/** Several days where countries differ. */
const on =
  (...days: DayInYear[]): Yearly =>
  (year) =>
    days.map((day) => range(day(year), day(year)));

const around =
  (day: DayInYear, before: number, after: number, runUpDays = 0): Yearly =>
  (year) => {
    const days = range(day(year) - before, day(year) + after);
    return runUpDays === 0 ? [days] : [days, range(day(year) - runUpDays, days.to, RUN_UP_WEIGHT)];
  };

/** Each pattern is matched against a phrase in lower case, without apostrophes. */
export const HOLIDAYS: [pattern: string, days: Yearly][] = [
  ['orthodox christmas', around(fixed(1, 7), 1, 1)],
  ['orthodox easter', around(orthodoxEaster, 2, 1)],
  ['(?:christmas|xmas) eve', on(fixed(12, 24))],
  ['(?:christmas|xmas) day', on(fixed(12, 25))],
  ['boxing day', on(fixed(12, 26))],
  ['(?:christmas|xmas)(?: ?time| holidays?| break)?', around(fixed(12, 25), 1, 2, 25)],
  ['new years? eve|nye|hogmanay', on(fixed(12, 31))],
  ['new years? day', on(fixed(1, 1))],
  ['(?:chinese|lunar) new year', around(inCalendar('chinese', /^1$/, 1, fixed(1, 21)), 1, 6)],
  ['new years?', around(fixed(1, 1), 1, 1)],
  ['valentines(?: day)?', on(fixed(2, 14))],
  ['st patricks day', on(fixed(3, 17))],
  ['pancake day|shrove tuesday|mardi gras', on(fromEaster(-47))],
  ['ash wednesday', on(fromEaster(-46))],
  ['good friday', on(fromEaster(-2))],
  ['easter (?:sunday|day)', on(fromEaster(0))],
  ['easter monday', on(fromEaster(1))],
  ['easter(?: weekend| holidays?| break)?', around(fromEaster(0), 2, 1, 9)],
  ['whitsun|pentecost', around(fromEaster(49), 0, 1)],
  ['mothering sunday', on(fromEaster(-21))],
  ['mothers day', on(nthWeekday(5, SUNDAY, 2), fromEaster(-21))],
  ['fathers day', on(nthWeekday(6, SUNDAY, 3), nthWeekday(9, SUNDAY, 1))],
  ['april fools(?: day)?', on(fixed(4, 1))],
  ['may day', on(fixed(5, 1))],
  ['memorial day(?: weekend)?', around(lastMonday(5), 2, 0)],
  ['labou?r day(?: weekend)?', around(nthWeekday(9, MONDAY, 1), 2, 0)],
  [
    'bank holiday(?: monday| weekend)?',
    on(lastMonday(8), lastMonday(5), nthWeekday(5, MONDAY, 1), fromEaster(1)),
  ],
  ['independence day', on(fixed(7, 4))],
  ['hallowe?en', around(fixed(10, 31), 1, 0, 6)],
  ['bonfire night|guy fawkes(?: night)?', on(fixed(11, 5))],
  ['(?:remembrance|armistice|veterans) day', on(fixed(11, 11))],
  ['thanksgiving(?: day| weekend)?', around(nthWeekday(11, THURSDAY, 4), 0, 3)],
  ['ramadan', around(inCalendar('islamic-civil', /^9$/, 1, fixed(1, 1)), 0, 29)],
  ['eid(?: al[- ]fitr)?', around(inCalendar('islamic-civil', /^10$/, 1, fixed(1, 1)), 1, 2)],
  ['passover', around(inCalendar('hebrew', /Nisan/, 15, fixed(3, 1)), 1, 7)],
  ['c?hanukk?ah?', around(inCalendar('hebrew', /Kislev/, 25, fixed(11, 1)), 1, 7)],
  ['diwali', (year) => [range(dayNumber(year, 10, 17), dayNumber(year, 11, 15))]],
];

export const HOLIDAY = HOLIDAYS.map(([pattern]) => pattern).join('|');
