import {
  both,
  type Days,
  either,
  type Frame,
  range,
  scaled,
  weekdayOnOrBefore,
  whole,
} from '../../dates/days.ts';
import { describeDays } from '../../dates/describe.ts';
import { frameOf } from '../../dates/frame.ts';
import { dropFromTopic, plainOf, type QueryDraft, take, typedOf, wordsMatching } from '../../query-draft.ts';
import type { QueryContext, WhenReading } from '../../reading.ts';
import { falseFriends } from './ambiguity.ts';
import { eventAnchor, periodAnchors } from './anchors.ts';
import { type DatePhrase, findDatePhrases } from './find-phrases.ts';
import { phraseReader } from './grammar.ts';
import { HOLIDAY } from './holidays.ts';
import { PART_OF_DAY } from './time-of-day.ts';
import { SEASON, WEEKDAY } from './vocabulary.ts';

/** A season with no "in" or "last" may only describe a thing: "summer house", "winter coat". */
const BARE_SEASON_WEIGHT = 0.5;
const ANY_SUCH_WEEKDAY_WEIGHT = 0.7;

export const BARE_SEASON = whole(`(?:the )?(?:${SEASON})`);
const ONE_WEEKDAY = whole(`(?:on )?(?:${WEEKDAY})(?: (?:${PART_OF_DAY}))?|(?:at|on|over) the weekend`);
/** Entries name these as what happened, so they are searched for as well as dated. */
export const ALSO_A_SUBJECT = [
  HOLIDAY,
  'dawn|sunrise|sunset|dusk|midnight',
  `(?:${SEASON}) (?:holidays?|vacation|break)`,
].map((pattern) => new RegExp(`\\b(?:${pattern})\\b`));

/** What is done before Christmas is not about Christmas. */
export const BESIDE = /\b(?:before|after|since|until|between)\b(?! last)/;

type Meant = Pick<DatePhrase, 'words' | 'days'>;

/** "On Friday" is likeliest the one just gone, but may be any. */
function withLatestWeekday(days: Days, { today, span }: Frame): Days {
  const latest = days.weekdays
    .map((weekday) => weekdayOnOrBefore(today, weekday))
    .map((day) => range(day, day));
  return { ...days, ranges: [...latest, range(span.from, span.to, ANY_SUCH_WEEKDAY_WEIGHT)] };
}

export function labelOf({ words, days }: Meant): string {
  const typed = typedOf(words).replace(/^(?:in|on|at|during|from(?!.* (?:to|until) )) /i, '');
  const [likeliest] = days.ranges;
  if (days.recurs || !likeliest || /\d{4}/.test(typed)) return typed;
  return `${typed} · ${describeDays(likeliest)}`;
}

function takeOutOfTopic({ words, days, anchor }: DatePhrase, draft: QueryDraft): void {
  const isTimeOfDay = days.ranges.length + days.weekdays.length === 0;
  if (isTimeOfDay || BARE_SEASON.test(plainOf(words))) return;
  // Searched for alone, "university" should put the entries about it before the rest of those years.
  const isPeriodAlone = anchor?.source === 'period' && words.length === draft.words.length;
  const subjects = isPeriodAlone
    ? anchor.words
    : ALSO_A_SUBJECT.flatMap((pattern) => wordsMatching(words, pattern));
  const isBesideIt = BESIDE.test(plainOf(words));
  dropFromTopic(words.filter((word) => isBesideIt || !subjects.includes(word)));
  take(words);
}

export function combined(phrases: Meant[], frame: Frame): Days | null {
  const [first, ...others] = phrases;
  if (!first) return null;
  if (others.length > 0)
    return others.reduce((days, other) => both(days, other.days) ?? either(days, other.days), first.days);
  const phrase = plainOf(first.words);
  if (BARE_SEASON.test(phrase))
    return { ...first.days, ranges: scaled(first.days.ranges, BARE_SEASON_WEIGHT) };
  return ONE_WEEKDAY.test(phrase) ? withLatestWeekday(first.days, frame) : first.days;
}

function offerChip(draft: QueryDraft, phrase: DatePhrase): boolean {
  const kind = phrase.anchor?.source === 'period' ? 'fact' : 'when';
  return draft.offer({ kind, axis: 'time', label: labelOf(phrase) }, plainOf(phrase.words));
}

export async function readWhen(draft: QueryDraft, context: QueryContext): Promise<WhenReading | null> {
  const plainFrame = frameOf(draft.words, context);
  const periods = periodAnchors(draft, context);
  const anchors = [...(await eventAnchor(draft, context, periods, phraseReader(plainFrame))), ...periods];
  const frame = { ...plainFrame, named: new Map(anchors.map(({ days }, index) => [`@${index}`, days])) };

  const found = findDatePhrases(draft.words, falseFriends(draft.words, context.names), anchors, frame);
  const kept = found.filter((phrase) => offerChip(draft, phrase));
  for (const phrase of kept) takeOutOfTopic(phrase, draft);
  const days = combined(kept, frame);
  if (!days) return null;

  const { ranges, weekdays, minutes } = days;
  const isWorkedOut = kept.some(({ anchor }) => anchor?.source === 'event');
  return { label: kept.map(labelOf).join(', '), ranges, weekdays, minutes, isWorkedOut };
}
