import { dayRangeOf } from '../../diary/when.ts';
import { factsFor, LONGEST_PHRASE_WORDS } from '../fact-keys.ts';
import {
  dropFromTopic,
  keyOf,
  plainOf,
  type QueryDraft,
  type QueryWord,
  take,
  typedOf,
  untakenRuns,
} from '../query-draft.ts';
import type { QueryContext } from '../reading.ts';
import { type Days, once, range } from './days.ts';

export interface Period {
  words: QueryWord[];
  days: Days;
}

/** The words that stand for a period because the user said so. They are left untaken. */
export function periodsIn(draft: QueryDraft, { facts }: QueryContext): Period[] {
  const periods: Period[] = [];
  if (!facts.some(({ kind }) => kind === 'period')) return periods;
  for (const { run } of untakenRuns(draft.words, LONGEST_PHRASE_WORDS)) {
    const period = factsFor(keyOf(run), facts).find((fact) => fact.kind === 'period');
    if (!period) continue;
    take(run);
    periods.push({ words: run, days: once(range(dayRangeOf(period.from).from, dayRangeOf(period.to).to)) });
  }
  for (const { words } of periods) for (const word of words) word.isTaken = false;
  return periods;
}

/** For a language whose dates are not built around periods: offers a chip for each, and takes those that are kept. */
export function takePeriods(draft: QueryDraft, context: QueryContext): Period[] {
  const kept = periodsIn(draft, context).filter(({ words }) =>
    draft.offer({ kind: 'fact', axis: 'time', label: typedOf(words) }, plainOf(words)),
  );
  for (const { words } of kept) {
    take(words);
    if (words.length < draft.words.length) dropFromTopic(words);
  }
  return kept;
}
