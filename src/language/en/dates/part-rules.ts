import {
  type Days,
  lengthOf,
  mainRanges,
  type Rule,
  range,
  scaled,
  weekdayOnOrAfter,
  weekdayOnOrBefore,
  whole,
} from '../../dates/days.ts';
import type { WeightedRange } from '../../reading.ts';
import { COUNT, countOf, daysIn, ordinalNumber, WEEKDAY, weekdayNumber } from './vocabulary.ts';

/** Someone who says "early May" may be wrong about "early" and still right about May. */
const REST_OF_IT_WEIGHT = 0.5;
const SATURDAY = 6;

function narrowed(days: Days | null, part: (outer: WeightedRange) => WeightedRange): Days | null {
  if (!days || days.ranges.length === 0) return null;
  const parts = days.ranges.map((outer) => ({ ...part(outer), weight: outer.weight }));
  return { ...days, ranges: [...parts, ...scaled(mainRanges(days), REST_OF_IT_WEIGHT)] };
}

function share(start: number, end: number): (outer: WeightedRange) => WeightedRange {
  return (outer) =>
    range(
      outer.from + Math.floor(lengthOf(outer) * start),
      outer.from + Math.ceil(lengthOf(outer) * end) - 1,
    );
}

function fraction(pattern: string, start: number, end: number): Rule {
  return [whole(`(?:${pattern})[ -](.+)`), ([rest = ''], _, read) => narrowed(read(rest), share(start, end))];
}

/** "The second week of", "the last Friday in". `nth` is 0 for the last. */
function nthPart(nth: number, unit: string, count: number): (outer: WeightedRange) => WeightedRange {
  const weekday = unit === 'weekend' ? SATURDAY : unit === 'month' ? -1 : weekdayNumber(unit);
  return ({ from, to }) => {
    if (weekday < 0) {
      const length = daysIn(unit, count);
      return nth === 0
        ? range(to - length + 1, to)
        : range(from + (nth - 1) * length, from + nth * length - 1);
    }
    const day = nth === 0 ? weekdayOnOrBefore(to, weekday) : weekdayOnOrAfter(from, weekday) + 7 * (nth - 1);
    return range(day, unit === 'weekend' ? day + 1 : day);
  };
}

function widened(days: Days | null): Days | null {
  if (!days) return null;
  const wider = mainRanges(days).map(({ from, to, weight }) => {
    const slack = Math.max(7, Math.round((to - from) / 2));
    return range(from - slack, to + slack, weight * 0.7);
  });
  return { ...days, ranges: [...days.ranges, ...wider] };
}

/** A part of a longer stretch, or a little more than it. */
export const PART_RULES: Rule[] = [
  fraction('early|early on', 0, 0.36),
  fraction('start of|beginning of', 0, 0.26),
  fraction('mid|middle of|halfway through', 0.3, 0.7),
  fraction('late', 0.64, 1),
  fraction('end of', 0.74, 1),
  fraction('first half of', 0, 0.5),
  fraction('(?:second|latter|last) half of', 0.5, 1),
  [
    whole(
      `(first|second|third|fourth|last|final|[1-4](?:st|nd|rd|th)) (?:(${COUNT}) )?(day|weekend|week|month|${WEEKDAY})s? (?:of|in) (.+)`,
    ),
    ([position = '', count = 'one', unit = '', rest = ''], _, read) =>
      narrowed(read(rest), nthPart(ordinalNumber(position) || 0, unit, countOf(count)[0])),
  ],
  [
    whole('(?:around|round about|about|roughly|circa|towards?) (.+)'),
    ([rest = ''], _, read) => widened(read(rest)),
  ],
  [whole('(.+?)(?:[ -]?ish| or so)'), ([rest = ''], _, read) => widened(read(rest))],
];
