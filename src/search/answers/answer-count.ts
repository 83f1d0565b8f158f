import type { Hemisphere } from '../../memory/settings.ts';
import { isStopWord } from '../keywords/stop-words.ts';
import { stemOf, wordsOf } from '../keywords/words.ts';
import { mentionsOf } from '../names/mentions.ts';
import type { NameBook } from '../names/name-book.ts';
import type { QueryReading } from '../query/reading.ts';
import { closenessTo } from '../query/when/closeness.ts';
import type { Hit } from '../types.ts';
import { dateOfHit } from './date-of-hit.ts';
import { type CountAnswer, cite } from './types.ts';

/** A date fades for ranking, but a count "in 2023" must not take in January 2024. */
const LEAST_CLOSENESS = 0.97;
/** Entries at one place this close together are one visit. */
const SAME_VISIT_DAYS = 3;
/** Verbs that ask about a thing without being how an entry would put it. */
const LIGHT_VERBS = new Set(
  'go went gone see saw seen visit meet met make take eat have mention write'.split(' '),
);

function stemsOf(text: string): string[] {
  return wordsOf(text)
    .filter(({ folded }) => !isStopWord(folded) && !LIGHT_VERBS.has(folded))
    .map(({ folded }) => stemOf(folded));
}

/** "At least" is a promise, so a hit counts only if it has the names and the words that were asked about. */
function isPlainlyIt({ memory }: Hit, reading: QueryReading, book: NameBook): boolean {
  const { people, places } = book.resolve(mentionsOf(memory));
  const hasAny = (wanted: string[], present: string[]): boolean =>
    wanted.length === 0 || wanted.some((name) => present.includes(name));
  if (!hasAny(reading.people, people) || !hasAny(reading.places, places)) return false;

  const nameStems = new Set(stemsOf([...reading.people, ...reading.places].join(' ')));
  const wanted = stemsOf(reading.topic).filter((stem) => !nameStems.has(stem));
  const present = new Set(stemsOf(`${memory.title ?? ''} ${memory.text} ${memory.tags.join(' ')}`));
  return wanted.filter((stem) => present.has(stem)).length * 2 > wanted.length || wanted.length === 0;
}

/** Counts occasions, not entries: several about one day, or one stay, count once. */
export function answerCount(
  hits: Hit[],
  reading: QueryReading,
  book: NameBook,
  hemisphere: Hemisphere,
): CountAnswer | null {
  const closeness = reading.when && closenessTo({ ...reading.when, minutes: null });
  const best = Math.max(0, ...(reading.when?.ranges.map(({ weight }) => weight) ?? [])) || 1;
  const dated = hits
    .filter((hit) => isPlainlyIt(hit, reading, book))
    .flatMap((hit) => {
      const dating = dateOfHit(hit, hemisphere, false);
      return dating && (!closeness || closeness(dating.from, dating.to, -1) >= best * LEAST_CLOSENESS)
        ? [{ hit, ...dating }]
        : [];
    })
    .sort((a, b) => a.from - b.from);

  const isVisit =
    reading.places.length > 0 &&
    stemsOf(reading.topic).every((stem) => stemsOf(reading.places.join(' ')).includes(stem));
  const occasions = dated.filter(({ from }, index) => {
    const previous = dated[index - 1];
    return !previous || from - previous.from > (isVisit ? SAME_VISIT_DAYS : 0);
  });
  return occasions.length > 0
    ? { kind: 'how-often', citations: occasions.map(({ hit }) => cite(hit)) }
    : null;
}
