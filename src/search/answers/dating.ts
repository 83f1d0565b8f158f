import { isDocument, type Sheet } from '../../diary/annexes.ts';
import type { Span } from '../../diary/memory.ts';
import type { Hemisphere } from '../../diary/settings.ts';
import { type DayRange, dayRangeOf } from '../../diary/when.ts';
import type { Tense } from '../../language/claims.ts';
import type { DateMention, Language } from '../../language/language.ts';

const RECENT_DAYS = 2;

export interface Dating extends DayRange {
  /** The words that gave the date, if the entry's own date did not. */
  said: Span | null;
}

/** Where an entry tells of an event. `pointed` is what a reader took to say when it was. */
export interface Telling {
  memory: Sheet;
  passage: Span;
  sentence: Span;
  pointed: Span | null;
}

const overlaps = (one: Span, other: Span): boolean => one.start < other.end && other.start < one.end;

/** A date that opens a sentence, or lies in the entry's first, sets the time for what follows. */
function leads(text: string, { start }: Span): boolean {
  const before = text.slice(0, start);
  return /[.!?\n]\s*$/.test(before.slice(-4)) || !/[.!?\n]/.test(before);
}

function yearIn(text: string, span: Span): DateMention | undefined {
  const year = /\b(?:1\d|20)\d\d\b/.exec(text.slice(span.start, span.end))?.[0];
  return year === undefined ? undefined : { ...span, ...dayRangeOf(year) };
}

/**
 * When the event happened: "yesterday" beside it moves it off the day that it was written down. Null where the
 * entry leaves that in doubt, or puts it in the wrong tense.
 */
export function dateOf(
  { memory, passage, sentence, pointed }: Telling,
  { mentionedBeginnings, mentionedDates }: Language,
  hemisphere: Hemisphere,
  tense: Tense = 'past',
): Dating | null {
  const { text, when, kind } = memory;
  // A document's dates are its own, and the day that it was attached says nothing of what it tells.
  if (isDocument(memory)) return null;
  const written = when === null ? null : dayRangeOf(when);
  const beginnings = tense === 'beginning' ? mentionedBeginnings(text, when) : [];
  const mentions = [...beginnings, ...mentionedDates(text, when, hemisphere)];
  const hasRightTense = ({ from, to }: DateMention): boolean =>
    written === null || (tense === 'future' ? to >= written.from : from <= written.to);

  const chosen = pointed && (mentions.find((mention) => overlaps(mention, pointed)) ?? yearIn(text, pointed));
  const inSentence = mentions.filter((mention) => overlaps(mention, sentence));
  // A message keeps to one subject. An entry moves on from sentence to sentence.
  const nearby = mentions.filter(
    (each) => hasRightTense(each) && (kind === 'message' || overlaps(each, passage)),
  );
  const setsTime = (each: Span): boolean =>
    kind === 'message' || (each.start < sentence.start && leads(text, each));
  const mention = chosen || (inSentence.find(hasRightTense) ?? inSentence[0] ?? nearby.find(setsTime));
  if (mention) {
    const { from, to, start, end } = mention;
    return hasRightTense(mention) ? { from, to, said: { start, end } } : null;
  }
  if (!written || tense === 'future') return null;
  // A day or two back, in a sentence beside it, may or may not be about the same thing.
  const isInDoubt = nearby.some(({ from, to }) => to < written.from && from >= written.from - RECENT_DAYS);
  return isInDoubt ? null : { ...written, said: null };
}
