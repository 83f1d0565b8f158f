import {
  type Days,
  monthRange,
  once,
  type Rule,
  range,
  scaled,
  weekdayOnOrAfter,
  weekdayOnOrBefore,
  whole,
  yearAndMonthOf,
  yearRange,
} from '../../dates/days.ts';
import type { WeightedRange } from '../../reading.ts';
import { COUNT, countOf, daysIn, UNIT, WEEKDAY, weekdayNumber } from './vocabulary.ts';

const [SUNDAY, MONDAY, SATURDAY] = [0, 1, 6];
const LOOSER_READING_WEIGHT = 0.8;

function dayAt(day: number): Days {
  return once(range(day, day));
}

/** The calendar's week, month or year, some steps from the present one. */
function calendarUnit(unit: string, today: number, steps: number): WeightedRange {
  const [year, month] = yearAndMonthOf(today);
  if (unit === 'year') return yearRange(year + steps);
  if (unit === 'month') return monthRange(year, month + steps);
  const monday = weekdayOnOrBefore(today, MONDAY) + 7 * steps;
  return range(unit === 'weekend' ? monday + 5 : monday, monday + 6);
}

function lastUnit(unit: string, today: number): Days {
  const last = calendarUnit(unit, today, -1);
  return unit === 'week' ? once(last, range(today - 7, today - 1, LOOSER_READING_WEIGHT)) : once(last);
}

function thisUnit(unit: string, today: number): Days {
  const present = calendarUnit(unit, today, 0);
  if (unit !== 'weekend' || present.from <= today) return once(present);
  const gone = calendarUnit(unit, today, -1);
  // Early in the week "this weekend" is the one just gone; later, the one to come.
  const [likely, other] = today - gone.to <= 2 ? [gone, present] : [present, gone];
  return once(likely, ...scaled([other], LOOSER_READING_WEIGHT));
}

/** `direction` is -1 for "three weeks ago" and 1 for "in three weeks". */
function countedUnits(count: string, unit: string, today: number, direction: number): Days {
  const [likely, least, most] = countOf(count);
  const slack = unit === 'day' || unit === 'night' ? 0 : Math.floor(daysIn(unit) / 2);
  const [near, far] = [today + direction * daysIn(unit, least), today + direction * daysIn(unit, most)];
  const stretch = range(Math.min(near, far) - slack, Math.max(near, far) + slack);
  const isOnCalendar = least === most && ['weekend', 'month', 'year'].includes(unit);
  if (!isOnCalendar) return once(stretch);
  return once(calendarUnit(unit, today, direction * likely), ...scaled([stretch], LOOSER_READING_WEIGHT));
}

function thisTimeAgo(count: number, unit: string, today: number): Days {
  const [then, slack] = [today - daysIn(unit, count), Math.floor(daysIn(unit) / 30)];
  return once(range(then - slack, then + slack));
}

function latestDayOfMonth(day: number, today: number): Days | null {
  const months = [0, -1, -2].map((steps) => calendarUnit('month', today, steps));
  const month = months.find(({ from, to }) => day >= 1 && from + day - 1 <= Math.min(to, today));
  return month ? dayAt(month.from + day - 1) : null;
}

function lastWeekday(word: string, today: number): Days {
  const day = weekdayOnOrBefore(today - 1, weekdayNumber(word));
  const isThisWeek = day >= weekdayOnOrBefore(today, MONDAY);
  return once(range(day, day), ...(isThisWeek ? [range(day - 7, day - 7, LOOSER_READING_WEIGHT)] : []));
}

function onWeekdays(...weekdays: number[]): Days {
  return { ...once(), recurs: true, weekdays };
}

/** Phrases that count from today. */
export const RELATIVE_RULES: Rule[] = [
  [whole('today|tonight|this (?:morning|afternoon|evening)'), (_, { today }) => dayAt(today)],
  [whole('yesterday|last (?:night|evening)'), (_, { today }) => dayAt(today - 1)],
  [whole('tomorrow'), (_, { today }) => dayAt(today + 1)],
  [whole('day before yesterday|night before last'), (_, { today }) => dayAt(today - 2)],
  [whole('day after tomorrow'), (_, { today }) => dayAt(today + 2)],
  [whole('the other (?:day|night|evening)'), (_, { today }) => once(range(today - 7, today - 1))],
  [whole('the other week'), (_, { today }) => once(range(today - 28, today - 7))],
  [
    whole('recently|lately|not long ago'),
    (_, { today }) => once(range(today - 30, today), range(today - 120, today, 0.5)),
  ],
  [
    whole(`(?:this past|the last|the past|past) (week|fortnight|month|year|decade)`),
    ([unit = ''], { today }) => once(range(today - daysIn(unit), today)),
  ],
  [
    whole(`(?:last|past) (${COUNT}) (${UNIT})s`),
    ([count = '', unit = ''], { today }) => once(range(today - daysIn(unit, countOf(count)[2]), today)),
  ],
  [
    whole('(?:last|previous|this past|past) (weekend|week|month|year)'),
    ([unit = ''], { today }) => lastUnit(unit, today),
  ],
  [whole('this (weekend|week|month|year)'), ([unit = ''], { today }) => thisUnit(unit, today)],
  [
    whole('(?:next|this coming) (weekend|week|month|year)'),
    ([unit = ''], { today }) => once(calendarUnit(unit, today, 1)),
  ],
  [
    whole('(weekend|week|month|year) before last'),
    ([unit = ''], { today }) => once(calendarUnit(unit, today, -2)),
  ],
  [whole('this time last (week|month|year)'), ([unit = ''], { today }) => thisTimeAgo(1, unit, today)],
  [
    whole(`this time (${COUNT}) (${UNIT})s? ago`),
    ([count = '', unit = ''], { today }) => thisTimeAgo(countOf(count)[0], unit, today),
  ],
  [
    whole(`(${COUNT}) (?:and a half years|years? and a half) ago`),
    ([count = ''], { today }) => countedUnits(String(countOf(count)[0] * 12 + 6), 'month', today, -1),
  ],
  [
    whole('(start|beginning|middle|end) of the (week|month|year)'),
    ([part, unit], _, read) => read(`${part} of ${part === 'end' ? 'last' : 'this'} ${unit}`),
  ],
  [whole('on the (\\d\\d?)(?:st|nd|rd|th)'), ([day], { today }) => latestDayOfMonth(Number(day), today)],
  [
    whole(`(${COUNT}) (${UNIT})s? ago today|(?:on this day|exactly) (${COUNT}) (${UNIT})s? ago`),
    ([count, unit, otherCount = '', otherUnit = ''], { today }) =>
      dayAt(today - daysIn(unit ?? otherUnit, countOf(count ?? otherCount)[0])),
  ],
  [
    whole(`(${COUNT}) (${UNIT})s? (?:or so )?(?:ago|back)`),
    ([count = '', unit = ''], { today }) => countedUnits(count, unit, today, -1),
  ],
  [
    whole(`in (${COUNT}) (${UNIT})s? time|(${COUNT}) (${UNIT})s? from now`),
    ([count, unit, otherCount = '', otherUnit = ''], { today }) =>
      countedUnits(count ?? otherCount, unit ?? otherUnit, today, 1),
  ],
  [
    whole(
      `(${COUNT})(?: or | to | ?[-–] ?)(${COUNT}) (${UNIT})s? (?:ago|back)|an? (${UNIT}) or two (?:ago|back)`,
    ),
    ([least = 'one', most = 'two', unit, otherUnit = ''], _, read) =>
      read(`${least} ${unit ?? otherUnit}s ago or ${most} ${unit ?? otherUnit}s ago`),
  ],
  [whole(`(?:last|this past|past) (${WEEKDAY})`), ([word = ''], { today }) => lastWeekday(word, today)],
  [
    whole(`(${WEEKDAY}) before last`),
    ([word = ''], { today }) => dayAt(weekdayOnOrBefore(today - 8, weekdayNumber(word))),
  ],
  [
    whole(`this (${WEEKDAY})`),
    ([word = ''], { today }) =>
      dayAt(weekdayOnOrAfter(weekdayOnOrBefore(today, MONDAY), weekdayNumber(word))),
  ],
  [
    whole(`(?:next|this coming) (${WEEKDAY})`),
    ([word = ''], { today }) => dayAt(weekdayOnOrAfter(today + 1, weekdayNumber(word))),
  ],
  [whole(`(?:a |one |every )?(${WEEKDAY})s?`), ([word = '']) => onWeekdays(weekdayNumber(word))],
  [whole('weekends|(?:at|on|over) (?:the|a) weekend'), () => onWeekdays(SATURDAY, SUNDAY)],
  [whole('weekdays|on a (?:weekday|weeknight)'), () => onWeekdays(1, 2, 3, 4, 5)],
];
