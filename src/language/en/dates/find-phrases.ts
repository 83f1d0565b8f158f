import { type Days, type Frame, whole } from '../../dates/days.ts';
import { isFarYear } from '../../dates/frame.ts';
import type { QueryWord } from '../../query-draft.ts';
import type { Anchor } from './anchors.ts';
import { phraseReader } from './grammar.ts';
import { HOLIDAY } from './holidays.ts';
import { CLOCK_TIME, PART_OF_DAY } from './time-of-day.ts';
import { MONTH, SEASON, UNIT, WEEKDAY } from './vocabulary.ts';

export interface DatePhrase {
  words: QueryWord[];
  days: Days;
  anchor: Anchor | undefined;
}

/** A word as the grammar sees it. An anchor's words are one piece. */
interface Piece {
  text: string;
  words: QueryWord[];
  anchor?: Anchor;
}

const LONGEST_PHRASE_PIECES = 11;
/** No rule matches a piece with this text. */
const BARRIER = '|';

/** Every date phrase has one of these, which spares most queries the grammar. */
const HAS_DATE_WORD = new RegExp(
  `[\\d@]|ties\\b|\\b(?:${MONTH}|${SEASON}|${WEEKDAY}|${UNIT}|${HOLIDAY}|${PART_OF_DAY}|today|tonight|yesterday|tomorrow|recently|lately|ago|week)`,
);
/** Alone, "night" or "morning" is what happened, not when, and so it is in "at the night market". */
const STATED_TIME = new RegExp(
  `^(?:(?:at|around|about) (?!the )|(?:in the|during the|one|late at) )|^(?:${CLOCK_TIME})$`,
);
const OWNING_DATE = whole(`${UNIT}|${SEASON}|${WEEKDAY}|${MONTH}|today|yesterday`);

function piecesOf(words: QueryWord[], barred: Set<QueryWord>, anchors: Anchor[]): Piece[] {
  return words.flatMap((word, position): Piece[] => {
    const index = anchors.findIndex((anchor) => anchor.words.includes(word));
    const anchor = anchors[index];
    if (anchor) return anchor.words[0] === word ? [{ text: `@${index}`, words: anchor.words, anchor }] : [];
    const isBarred = word.isTaken || barred.has(word) || word.plain.startsWith('@');
    // "Last year's holiday" has a date in it; "New Year's Eve" is one.
    const isOwner = word.isPossessive && OWNING_DATE.test(word.key) && words[position - 1]?.plain !== 'new';
    return [{ text: isBarred ? BARRIER : isOwner ? word.key : word.plain || word.lead, words: [word] }];
  });
}

function isPlausible(phrase: string, days: Days, frame: Frame): boolean {
  if (days.ranges.length + days.weekdays.length === 0) return STATED_TIME.test(phrase);
  return !isFarYear(phrase, frame);
}

/** The longest runs of words that read as dates, left to right. */
export function findDatePhrases(
  words: QueryWord[],
  barred: Set<QueryWord>,
  anchors: Anchor[],
  frame: Frame,
): DatePhrase[] {
  const pieces = piecesOf(words, barred, anchors);
  const read = phraseReader(frame);
  const phrases: DatePhrase[] = [];
  for (let start = 0; start < pieces.length; start++) {
    for (let end = Math.min(pieces.length, start + LONGEST_PHRASE_PIECES); end > start; end--) {
      const run = pieces.slice(start, end);
      const phrase = run.map(({ text }) => text).join(' ');
      const days = !phrase.includes(BARRIER) && HAS_DATE_WORD.test(phrase) ? read(phrase) : null;
      if (!days || !isPlausible(phrase, days, frame)) continue;
      const anchor = run.find((piece) => piece.anchor)?.anchor;
      phrases.push({ words: run.flatMap((piece) => piece.words), days, anchor });
      start = end - 1;
      break;
    }
  }
  return phrases;
}
