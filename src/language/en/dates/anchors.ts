import { dayRangeOf } from '../../../diary/when.ts';
import { type Days, once, type ReadPhrase, range } from '../../dates/days.ts';
import { periodsIn } from '../../dates/periods.ts';
import { plainOf, type QueryDraft, type QueryWord, typedOf, wordsMatching } from '../../query-draft.ts';
import type { QueryContext } from '../../reading.ts';
import { DISTANCE } from './span-rules.ts';
import { daysIn, ordinalNumber } from './vocabulary.ts';

/** Words that stand for a date because the user said so, or because the diary dates the event. */
export interface Anchor {
  words: QueryWord[];
  days: Days;
  source: 'period' | 'event';
}

/** "Looking after the dog" and "named after my aunt" are not about time. */
const NOT_IN_A_VERB = '(?<!\\b(?:look|name|call|take|took|ask|run|ran|chase)(?:s|e?d|n?ing)? )';
/** A clause about the writer, or a definite thing that ends the query. */
const EVENT = '(?:i|we) \\S|(?:the|my|our) (?:\\S+ )?\\S+$';
const BESIDE_EVENT = new RegExp(
  `\\b(?:${DISTANCE}) (?:before|after|following|leading up to)(?= \\S)|${NOT_IN_A_VERB}\\b(?:before|after|since)(?= (?:${EVENT}))`,
);
const NTH_DAY =
  /\b(?:second|third|fourth|fifth|sixth|seventh|2nd|3rd|[4-9]th) (?:day|night|morning|evening|week|month) (?:of|in|at|on)\b/;
/** These come round every day, so they date nothing. */
const DAILY =
  /^(?:the |my |our |a )?(?:breakfast|lunch|dinner|tea|supper|work|school|bed|bedtime|dark|dawn|noon|midnight|sunrise|sunset|that|this|it|last|all)$/;

export function periodAnchors(draft: QueryDraft, context: QueryContext): Anchor[] {
  return periodsIn(draft, context).map((period) => ({ ...period, source: 'period' }));
}

/** The words after `last` up to a comma, unless they are a date already. */
function eventAfter(
  last: QueryWord | undefined,
  draft: QueryDraft,
  periods: Anchor[],
  read: ReadPhrase,
): QueryWord[] {
  if (!last || last.isTaken) return [];
  const rest = draft.words.slice(draft.words.indexOf(last) + 1);
  const stop = rest.findIndex(({ trail }) => /[,;]/.test(trail));
  const words = stop < 0 ? rest : rest.slice(0, stop + 1);
  const opensWithDate = words
    .slice(0, 4)
    .some((_, index) => read(plainOf(words.slice(0, index + 1)))?.ranges.length);
  const opensWithPeriod = periods.some((period) =>
    words.slice(0, 2).some((word) => period.words.includes(word)),
  );
  return opensWithDate || opensWithPeriod || DAILY.test(plainOf(words)) ? [] : words;
}

/** `skip` and `length` pick days counted from the event. */
async function guessedDays(text: string, context: QueryContext, skip = 0, length = 1): Promise<Days | null> {
  const ranges = (await context.findEvents(text)).map(({ when, weight }) => {
    const { from, to } = dayRangeOf(when);
    return range(from + skip, to + skip + length - 1, weight);
  });
  return ranges.length > 0 ? { ...once(...ranges), isGuessed: true } : null;
}

/** "The day after we moved house" and "our third night in Rome" are dated by looking the event up in the diary. */
export async function eventAnchor(
  draft: QueryDraft,
  context: QueryContext,
  periods: Anchor[],
  read: ReadPhrase,
): Promise<Anchor[]> {
  const event = eventAfter(wordsMatching(draft.words, BESIDE_EVENT).at(-1), draft, periods, read);
  if (event.length > 0) {
    const days = await guessedDays(typedOf(event), context);
    return days ? [{ words: event, source: 'event', days }] : [];
  }

  const count = wordsMatching(draft.words, NTH_DAY);
  const counted = eventAfter(count.at(-1), draft, periods, read);
  if (counted.length === 0) return [];
  const [nth = '', unit = '', preposition = ''] = count.map(({ plain }) => plain);
  const skip = daysIn(unit, ordinalNumber(nth) - 1);
  const days = await guessedDays(`first day ${preposition} ${typedOf(counted)}`, context, skip, daysIn(unit));
  return days ? [{ words: [...count, ...counted], source: 'event', days }] : [];
}
