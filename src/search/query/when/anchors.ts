import { dayRangeOf } from '../../../memory/when.ts';
import { LONGEST_PHRASE_WORDS } from '../../facts/phrase-key.ts';
import { type Draft, plainOf, type QueryWord, take, typedOf, untakenRuns, wordsMatching } from '../draft.ts';
import { factsFor } from '../read-facts.ts';
import type { QueryContext } from '../reading.ts';
import { type Days, once, type ReadPhrase, range } from './days.ts';
import { DISTANCE } from './span-rules.ts';

/** Words that stand for a date because the user said so, or because the diary dates the event. */
export interface Anchor {
  words: QueryWord[];
  days: Days;
  source: 'period' | 'event';
}

const BESIDE_EVENT = new RegExp(
  `\\b(?:${DISTANCE}) (?:before|after|following|leading up to)(?= \\S)|\\b(?:before|after|since)(?= (?:i|we) \\S|(?: \\S+){1,2} (?:wedding|move|operation|funeral|divorce|accident|diagnosis|graduation|breakup|engagement)$)`,
);
/** These come round every day, so they date nothing. */
const DAILY =
  /^(?:the |my |our |a )?(?:breakfast|lunch|dinner|tea|supper|work|school|bed|bedtime|dark|dawn|noon|midnight|sunrise|sunset|that|this|it|last|all)$/;

export function periodAnchors(draft: Draft, { facts }: QueryContext): Anchor[] {
  const anchors: Anchor[] = [];
  if (!facts.some(({ kind }) => kind === 'period')) return anchors;
  for (const { run } of untakenRuns(draft.words, LONGEST_PHRASE_WORDS)) {
    const period = factsFor(run, facts).find((fact) => fact.kind === 'period');
    if (!period) continue;
    take(run);
    anchors.push({
      words: run,
      source: 'period',
      days: once(range(dayRangeOf(period.from).from, dayRangeOf(period.to).to)),
    });
  }
  for (const { words } of anchors) for (const word of words) word.isTaken = false;
  return anchors;
}

/** In "the day after we moved house" the move is looked up in the diary, and its date used. */
export async function eventAnchor(
  draft: Draft,
  context: QueryContext,
  periods: Anchor[],
  read: ReadPhrase,
): Promise<Anchor[]> {
  const last = wordsMatching(draft.words, BESIDE_EVENT).at(-1);
  if (!last || last.isTaken) return [];
  const rest = draft.words.slice(draft.words.indexOf(last) + 1);
  const stop = rest.findIndex(({ trail }) => /[,;]/.test(trail));
  const words = stop < 0 ? rest : rest.slice(0, stop + 1);

  const opensWithDate = words.some((_, index) => read(plainOf(words.slice(0, index + 1)))?.ranges.length);
  const opensWithPeriod = periods.some((period) =>
    words.slice(0, 2).some((word) => period.words.includes(word)),
  );
  if (opensWithDate || opensWithPeriod || DAILY.test(plainOf(words))) return [];

  const when = await context.findEvent(typedOf(words));
  if (when === null) return [];
  const { from, to } = dayRangeOf(when);
  return [{ words, source: 'event', days: once(range(from, to)) }];
}
