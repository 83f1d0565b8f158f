import {
  type Days,
  either,
  type Frame,
  lengthOf,
  mainRanges,
  once,
  type ReadPhrase,
  type Rule,
  range,
  scaled,
  weekdayOnOrAfter,
  weekdayOnOrBefore,
  whole,
} from '../../dates/days.ts';
import type { WeightedRange } from '../../reading.ts';
import {
  COUNT,
  countOf,
  DAY_OF_MONTH,
  daysIn,
  MONTH,
  SEASON,
  UNIT,
  WEEKDAY,
  weekdayNumber,
} from './vocabulary.ts';

/** What can stand in front of "before" or "after" to say how far. */
export const DISTANCE = `just|right|shortly|soon|not long|straight|(?:(?:${COUNT}) )?(?:${UNIT}|morning|evening)s?(?: just)?|${SEASON}|${WEEKDAY}|christmas|easter`;

const SHORTLY_DAYS = 14;
/** "Before Christmas" cannot mean everything before every Christmas. */
const BESIDE_YEARLY_DAYS = 30;
const COUNTED_DISTANCE = whole(`(?:(${COUNT}) )?(${UNIT}|morning|evening)(s)?(?: just)?`);
const WEEKDAY_ALONE = whole(WEEKDAY);

function ordered(a: number, b: number, weight = 1): WeightedRange {
  return range(Math.min(a, b), Math.max(a, b), weight);
}

/** `edge` is the anchor's first or last day, and `sign` points away from it. */
function atDistance(distance: string, edge: number, sign: number, read: ReadPhrase): WeightedRange[] {
  const [, count, unit, plural] = COUNTED_DISTANCE.exec(distance) ?? [];
  const beside = (weekday: number): number =>
    (sign > 0 ? weekdayOnOrAfter : weekdayOnOrBefore)(edge + sign, weekday);
  if (unit === 'weekend') return [ordered(beside(sign > 0 ? 6 : 0), beside(sign > 0 ? 6 : 0) + sign)];
  if (unit && !count) return [ordered(edge + sign, edge + sign * daysIn(unit, plural ? 5 : 1))];
  if (unit && count) {
    const [, least, most] = countOf(count);
    const slack = Math.floor(daysIn(unit) / 2);
    return [ordered(edge + sign * (daysIn(unit, least) - slack), edge + sign * (daysIn(unit, most) + slack))];
  }
  if (WEEKDAY_ALONE.test(distance))
    return [ordered(beside(weekdayNumber(distance)), beside(weekdayNumber(distance)))];
  const yearly = read(distance);
  if (!yearly)
    return [ordered(edge + sign, edge + sign * 3), ordered(edge + sign, edge + sign * SHORTLY_DAYS, 0.85)];
  // A summer that is mostly still to come at graduation is the summer after it.
  const beyond = mainRanges(yearly).filter(({ from, to }) => sign * ((from + to) / 2 - edge) > 0);
  return sign > 0 ? beyond.slice(0, 1) : beyond.slice(-1);
}

function offset([distance = '', side, rest = '']: string[], _frame: Frame, read: ReadPhrase): Days | null {
  const anchor = read(rest);
  if (!anchor) return null;
  const sign = side === 'after' || side === 'following' ? 1 : -1;
  const ranges = mainRanges(anchor).flatMap(({ from, to, weight }) =>
    scaled(atDistance(distance, sign > 0 ? to : from, sign, read), weight),
  );
  return ranges.length > 0 ? { ...once(...ranges), recurs: anchor.recurs } : null;
}

function openEnded([word = '', rest = '']: string[], { span, today }: Frame, read: ReadPhrase): Days | null {
  const anchor = read(rest);
  const ranges = anchor ? mainRanges({ ...anchor, isGuessed: false }) : [];
  if (!anchor || ranges.length === 0) return null;
  if (word === 'since') {
    const start = ranges.findLast(({ from }) => from <= today) ?? ranges[0];
    return start ? once(ordered(start.from, span.to)) : null;
  }
  const sides = ranges.map(({ from, to }) => {
    if (word === 'after' || word === 'post')
      return range(to + 1, anchor.recurs ? to + BESIDE_YEARLY_DAYS : Math.max(span.to, to + 1));
    const end = ['until', 'till', 'up to'].includes(word) ? to : from - 1;
    return range(anchor.recurs ? from - BESIDE_YEARLY_DAYS : Math.min(span.from, end), end);
  });
  return { ...once(...sides), recurs: anchor.recurs };
}

/** In "May to July 2023" the year serves both ends. */
function fromTo(first: Days | null, last: Days | null): Days | null {
  if (!first || !last) return null;
  const ends = mainRanges(last);
  const stretches = mainRanges(first).flatMap(({ from }) => {
    const end = ends.find(({ to }) => to >= from);
    return end ? [range(from, end.to)] : [];
  });
  const shortest = Math.min(...stretches.map(lengthOf));
  const recurs = first.recurs && last.recurs;
  const ranges = stretches.filter((stretch) => lengthOf(stretch) < shortest + 60);
  return ranges.length > 0 ? { ...once(...ranges), recurs } : null;
}

function alternatives([first = '', second = '']: string[], _frame: Frame, read: ReadPhrase): Days | null {
  const year = / \d{4}$| (?:last|this) year$/.exec(second)?.[0] ?? '';
  const [a, b] = [read(first + year) ?? read(first), read(second)];
  return a && b ? either(a, b) : null;
}

/** Stretches that start or end at another date. */
export const SPAN_RULES: Rule[] = [
  [whole(`(${DISTANCE}) (before|after|following|leading up to) (.+)`), offset],
  [whole('(before|prior to|pre|until|till|up to|after|post|since)[ -](.+)'), openEnded],
  [
    whole(
      `(?:between |from )?(${DAY_OF_MONTH})(?: to | and | ?[-–] ?)((?:${DAY_OF_MONTH}) (?:of )?(${MONTH}).*)`,
    ),
    ([day, end = '', month], _, read) => fromTo(read(`${day} ${month}`), read(end)),
  ],
  [
    whole(`(?:between |from )?((${MONTH}) \\d\\d?)(?: to | and | ?[-–] ?)(\\d\\d?(?: .*)?)`),
    ([start = '', month, end], _, read) => fromTo(read(start), read(`${month} ${end}`)),
  ],
  [
    whole('(\\d\\d)(\\d\\d)[-–/](\\d\\d)'),
    ([century, first, last], _, read) => fromTo(read(`${century}${first}`), read(`${century}${last}`)),
  ],
  [whole('between (.+) and (.+)'), ([first = '', last = ''], _, read) => fromTo(read(first), read(last))],
  [
    whole('(.+?)(?: (?:to|until|till|through) | ?[-–] ?)(.+)'),
    ([first = '', last = ''], _, read) => fromTo(read(first), read(last)),
  ],
  [whole('(.+?)(?: or | and |/)(.+)'), alternatives],
];
