import type { Span } from '../../diary/memory.ts';
import { sentencesOf } from '../../diary/passages.ts';
import type { Hemisphere } from '../../diary/settings.ts';
import { type DayRange, dayRangeOf } from '../../diary/when.ts';
import type { DateMention, Language } from '../../language/language.ts';
import type { Hit } from '../types.ts';

export interface Dating extends DayRange {
  /** The words that gave the date, if the entry's own date did not. */
  said: Span | null;
}

/** What a question is after: something that happened, something planned, or when something began. */
export type Tense = 'past' | 'future' | 'beginning';

function isInside(inner: Span, outer: Span): boolean {
  return inner.start >= outer.start && inner.start < outer.end;
}

/** The passage's sentence with the most evidence in it. */
function bestSentence({ memory, passage, marks }: Hit, language: Language): Span | undefined {
  const evidenceIn = (sentence: Span): number =>
    marks
      .filter((mark) => mark.axis !== 'time' && isInside(mark, sentence))
      .reduce((sum, { kind }) => sum + (kind === 'word' ? 2 : 1), 0);
  return [...sentencesOf(memory.text, language)]
    .filter(({ start, end }) => start < passage.end && end > passage.start)
    .sort((a, b) => evidenceIn(b) - evidenceIn(a))[0];
}

/** When the matched thing happened: "yesterday" beside it moves it off the day that it was written down. */
export function dateOfHit(
  hit: Hit,
  language: Language,
  hemisphere: Hemisphere,
  tense: Tense = 'past',
): Dating | null {
  const { text, when, kind } = hit.memory;
  const written = when === null ? null : dayRangeOf(when);
  const beginnings = tense === 'beginning' ? language.mentionedBeginnings(text, when) : [];
  const mentions = [...beginnings, ...language.mentionedDates(text, when, hemisphere)];
  const hasRightTense = ({ from, to }: DateMention): boolean =>
    written === null || (tense === 'future' ? to >= written.from : from <= written.to);

  const sentence = bestSentence(hit, language);
  const inSentence = mentions.filter((mention) => sentence && isInside(mention, sentence));
  // A message keeps to one subject; an entry moves on from sentence to sentence.
  const nearby = kind === 'message' ? mentions.filter(hasRightTense) : [];
  const mention = inSentence.find(hasRightTense) ?? nearby[0] ?? inSentence[0];
  if (mention)
    return { from: mention.from, to: mention.to, said: { start: mention.start, end: mention.end } };
  return written && { ...written, said: null };
}
