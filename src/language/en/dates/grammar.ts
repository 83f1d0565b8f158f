import { both, type Days, type Frame, type ReadPhrase, type Rule, whole } from '../../dates/days.ts';
import { NUMERIC_RULES } from '../../dates/numeric-rules.ts';
import { readerOf } from '../../dates/rules.ts';
import { FIGURE_RULES } from './figure-rules.ts';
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
  ...FIGURE_RULES,
  ...YEARLY_RULES,
  ...TIME_OF_DAY_RULES,
  ...PART_RULES,
  ...SPAN_RULES,
  [whole(`(?:${LEAD_IN}) (.+)`), ([rest = ''], _, read) => read(rest)],
  [whole('(.+ .+)'), sideBySide],
];

export function phraseReader(frame: Frame): ReadPhrase {
  return readerOf(RULES, frame);
}
