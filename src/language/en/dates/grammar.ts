import { both, type Days, type Frame, type ReadPhrase, type Rule, whole } from '../../dates/days.ts';
import { NUMERIC_RULES } from '../../dates/numeric-rules.ts';
import { PART_RULES } from './part-rules.ts';
import { RELATIVE_RULES } from './relative-rules.ts';
import { SPAN_RULES } from './span-rules.ts';
import { TIME_OF_DAY_RULES } from './time-of-day.ts';
import { YEARLY_RULES } from './yearly-rules.ts';

const LEAD_IN =
  '(?:back |some ?time |earlier |later )?(?:in|on|at|during|over|of|from|within|throughout|for)|some ?time|earlier|later|the';

/** "Friday night", "summer 2019", "last year in May". */
function sideBySide([phrase = '']: string[], _frame: Frame, read: ReadPhrase): Days | null {
  for (let cut = phrase.lastIndexOf(' '); cut > 0; cut = phrase.lastIndexOf(' ', cut - 1)) {
    const second = read(phrase.slice(cut + 1));
    const first = second && read(phrase.slice(0, cut));
    const days = first && second && both(first, second);
    if (days) return days;
  }
  return null;
}

/** The first rule that makes sense of a phrase wins, so the narrower ones come first. */
const RULES: Rule[] = [
  [whole('(@\\d+)'), ([name = ''], { named }) => named.get(name) ?? null],
  ...RELATIVE_RULES,
  ...NUMERIC_RULES,
  ...YEARLY_RULES,
  ...TIME_OF_DAY_RULES,
  ...PART_RULES,
  ...SPAN_RULES,
  [whole(`(?:${LEAD_IN}) (.+)`), ([rest = ''], _, read) => read(rest)],
  [whole('(.+ .+)'), sideBySide],
];

/** Reads whole phrases, given in lower case without commas or apostrophes. Null for one that is no date. */
export function phraseReader(frame: Frame): ReadPhrase {
  const meanings = new Map<string, Days | null>();
  const read: ReadPhrase = (phrase) => {
    const known = meanings.get(phrase);
    if (known !== undefined) return known;
    // Set first, so that a rule which rewrites a phrase into itself ends here.
    meanings.set(phrase, null);
    for (const [pattern, meaning] of RULES) {
      const match = pattern.exec(phrase);
      const days = match && meaning(match.slice(1), frame, read);
      if (days) {
        meanings.set(phrase, days);
        return days;
      }
    }
    return null;
  };
  return read;
}
