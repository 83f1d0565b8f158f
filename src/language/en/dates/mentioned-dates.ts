import type { Span } from '../../../diary/memory.ts';
import type { Hemisphere } from '../../../diary/settings.ts';
import { type DayRange, dayOf, dayRangeOf, type WallClock } from '../../../diary/when.ts';
import { type Days, mainRanges, weekdayOnOrAfter, weekdayOnOrBefore } from '../../dates/days.ts';
import { frameAround } from '../../dates/frame.ts';
import type { DateMention } from '../../language.ts';
import { phraseReader } from './grammar.ts';
import { COUNT, MONTH, SEASON, UNIT, WEEKDAY } from './vocabulary.ts';

const DAY = '\\d\\d?(?:st|nd|rd|th)?';
const YEAR = '(?:1\\d|20)\\d\\d(?![\\d,.]\\d)';
const YEARLY = `${SEASON}|${MONTH}|christmas|easter`;

/** Narrower than what a query may say: prose is full of numbers and of words such as "may". */
const MENTION = new RegExp(
  `\\b(?:${[
    '(?:the )?day before yesterday|yesterday|tomorrow|the other (?:day|night|week)',
    `(?:last|next|this past|this coming) (?:night|weekend|week|month|year|${WEEKDAY}|${YEARLY})`,
    `(?:the )?(?:weekend|week|month|year) before last|this (?:weekend|${WEEKDAY})|earlier this (?:week|month|year)`,
    `(?:${COUNT}) (?:${UNIT}|${SEASON})s? (?:ago|back)`,
    '(?:on|at|over) (?:the weekend|(?:mon|tues|wednes|thurs|fri|satur|sun)day(?! \\d| the \\d))',
    `(?:${DAY} (?:of )?(?:${MONTH})|(?:${MONTH}) ${DAY})(?:,? ${YEAR})?`,
    `(?:${YEARLY})(?: of)?,? ${YEAR}`,
    `(?:in|since) (?:${YEAR}|(?:${MONTH})(?!['’]|,? (?:of )?\\d))`,
    '\\d{4}-\\d\\d-\\d\\d',
  ].join('|')})\\b`,
  'gi',
);
const VERB_NOT_MONTH = /\b(?:may|march|mar|sat|sun|wed)\b/;
const PLAINLY_A_DATE = /^(?:in|since) |\d(?:st|nd|rd|th)|\d{4}/i;
const NOT_COUNTED_FROM_TODAY = /\b(?:the|my|our|his|her|their) $/i;
const FUTURE =
  /\b(?:will|shall|going to|gonna|plan(?:s|ning)?|booked|due|until|till|upcoming|can['’]t wait)\b|['’]ll\b/i;

function isAboutFuture(text: string, { start, end }: Span): boolean {
  const before = /[^.!?\n]*$/.exec(text.slice(Math.max(0, start - 80), start))?.[0] ?? '';
  const after = /^[^.!?\n]*/.exec(text.slice(end, end + 40))?.[0] ?? '';
  return FUTURE.test(before + after);
}

/** "On Friday" and "in May" mean the nearest one, looking back unless the sentence looks ahead. */
function nearest(days: Days, today: number, looksAhead: boolean): DayRange | undefined {
  const [weekday] = days.weekdays;
  if (days.ranges.length === 0 && weekday !== undefined) {
    const day = (looksAhead ? weekdayOnOrAfter : weekdayOnOrBefore)(today, weekday);
    return { from: day, to: day + days.weekdays.length - 1 };
  }
  const ranges = mainRanges(days);
  if (!days.recurs) return ranges[0];
  return looksAhead ? ranges.find(({ to }) => to >= today) : ranges.findLast(({ from }) => from <= today);
}

/** "Those 2 may be late" and "our last night" match the pattern and name no date. */
function isFalseAlarm(text: string, { start, end }: Span): boolean {
  const written = text.slice(start, end);
  if (VERB_NOT_MONTH.test(written) && !PLAINLY_A_DATE.test(written)) return true;
  return (
    /^(?:last|next)/i.test(written) && NOT_COUNTED_FROM_TODAY.test(text.slice(Math.max(0, start - 7), start))
  );
}

function daysMeant(
  text: string,
  where: Span,
  today: number | null,
  hemisphere: Hemisphere,
): DayRange | undefined {
  const phrase = text.slice(where.start, where.end).toLowerCase();
  const namedYear = /\d{4}/.exec(phrase)?.[0];
  // In an undated entry there is nothing to count from, and only a date with its year means anything.
  if (today === null && namedYear === undefined) return undefined;
  const day = today ?? 0;
  const named = namedYear === undefined ? [] : [Number(namedYear)];
  const days = phraseReader(frameAround(day, hemisphere, named))(
    phrase.replace(',', '').replace(/^since/, 'in'),
  );
  return days ? nearest(days, day, days.recurs && isAboutFuture(text, where)) : undefined;
}

export function mentionedDates(
  text: string,
  when: WallClock | null,
  hemisphere: Hemisphere = 'north',
): DateMention[] {
  const writtenOn = dayOf(when);
  const today = writtenOn === null ? null : dayRangeOf(writtenOn).from;
  return [...text.matchAll(MENTION)].flatMap((match) => {
    const where = { start: match.index, end: match.index + match[0].length };
    const days = isFalseAlarm(text, where) ? undefined : daysMeant(text, where, today, hemisphere);
    return days ? [{ ...where, from: days.from, to: days.to }] : [];
  });
}

const DURATION = new RegExp(
  `\\b(?:for|been) (?:about |around |nearly |almost |over )?((?:${COUNT}) (?:week|month|year)s?)\\b(?! ago)`,
  'gi',
);

/** When things began that a text says have lasted a while: "I have had her for three years". */
export function mentionedBeginnings(text: string, when: WallClock | null): DateMention[] {
  return [...text.matchAll(DURATION)].flatMap(({ 0: written, 1: duration, index: start }) =>
    mentionedDates(`${duration} ago`, when).map((days) => ({ ...days, start, end: start + written.length })),
  );
}
