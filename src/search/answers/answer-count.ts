import { cite } from '../../diary/citation.ts';
import { sentencesOf } from '../../diary/passages.ts';
import type { Hemisphere } from '../../diary/settings.ts';
import type { DayRange } from '../../diary/when.ts';
import { mentionsOf } from '../../language/names/mentions.ts';
import type { NameBook } from '../../language/names/name-book.ts';
import type { QueryReading } from '../../language/reading.ts';
import { wordsOf } from '../../language/words.ts';
import { closenessTo } from '../rank/closeness.ts';
import type { Hit } from '../types.ts';
import { ownPlaces } from './answer-names.ts';
import { dateOfHit } from './date-of-hit.ts';
import { type CountAnswer } from './types.ts';

/** A date fades for ranking, but a count "in 2023" must not take in January 2024. */
const LEAST_CLOSENESS = 0.97;
/** Entries at one place this close together are one visit. */
const SAME_VISIT_DAYS = 3;
/** Verbs that ask about a thing without being how an entry would put it. */
const LIGHT_VERBS = new Set(
  'go went gone see saw seen visit meet met make take eat have mention write'.split(' '),
);
const WENT =
  'went|flew|drove|rode|walked|cycled|sailed|came|got|arrived|landed|travell?ed|stayed|was|were|back';
/** What stands before a place's name when the writer goes there: "we drove down to", or a sentence's opening "Back in". */
const ARRIVAL = new RegExp(
  `(?:^\\s*|\\b(?<!\\bif )(?:i|we) )(?:(?:${WENT})(?: back| up| down| over| out)? (?:to|in|at)|visited|reached) (?:the )?$`,
  'i',
);

function stemsOf(text: string, { language }: NameBook): string[] {
  return wordsOf(text)
    .filter(({ folded }) => !language.isStopWord(folded) && !LIGHT_VERBS.has(folded))
    .map(({ folded }) => language.stemOf(folded));
}

/** "At least" is a promise, so a hit counts only if it has the names and the words that were asked about. */
function isPlainlyIt({ memory }: Hit, reading: QueryReading, book: NameBook): boolean {
  const { people, places } = book.resolve(mentionsOf(memory, book.language));
  const hasAny = (wanted: string[], present: string[]): boolean =>
    wanted.length === 0 || wanted.some((name) => present.includes(name));
  if (!hasAny(reading.people, people) || !hasAny(reading.places, places)) return false;

  const nameStems = new Set(stemsOf([...reading.people, ...reading.places].join(' '), book));
  const wanted = stemsOf(reading.topic, book).filter((stem) => !nameStems.has(stem));
  const present = new Set(stemsOf(`${memory.title ?? ''} ${memory.text} ${memory.tags.join(' ')}`, book));
  return wanted.filter((stem) => present.has(stem)).length * 2 > wanted.length || wanted.length === 0;
}

function isAboutVisits({ places, topic }: QueryReading, book: NameBook): boolean {
  const placeStems = stemsOf(places.join(' '), book);
  return places.length > 0 && stemsOf(topic, book).every((stem) => placeStems.includes(stem));
}

/** Whether a sentence takes its writer to the place, and not a plan or another person. */
function tellsOfVisit({ memory: { text } }: Hit, places: string[], book: NameBook): boolean {
  const mentions = book.findIn(text).filter(({ name }) => places.includes(name));
  return [...sentencesOf(text, book.language)].some(({ start, end }) =>
    mentions.some(({ start: at }) => at >= start && at < end && ARRIVAL.test(text.slice(start, at))),
  );
}

/** Remembering Lisbon is not going there. Where some entries were written at the place, only those count. */
function visitsAmong(hits: Hit[], { places }: QueryReading, book: NameBook): Hit[] {
  const there = hits.filter(({ memory }) => ownPlaces(memory, book).some((place) => places.includes(place)));
  return there.length > 0 ? there : hits.filter((hit) => tellsOfVisit(hit, places, book));
}

function withinDates({ when }: QueryReading): (days: DayRange) => boolean {
  if (!when) return () => true;
  const closeness = closenessTo({ ...when, minutes: null });
  const best = Math.max(0, ...when.ranges.map(({ weight }) => weight)) || 1;
  return ({ from, to }) => closeness(from, to, -1) >= best * LEAST_CLOSENESS;
}

/** Counts occasions, not entries: several about one day, or one stay, count once. */
export function answerCount(
  hits: Hit[],
  reading: QueryReading,
  book: NameBook,
  hemisphere: Hemisphere,
): CountAnswer | null {
  const isVisit = isAboutVisits(reading, book);
  const plain = hits.filter((hit) => isPlainlyIt(hit, reading, book));
  const dated = (isVisit ? visitsAmong(plain, reading, book) : plain)
    .flatMap((hit) => {
      const dating = dateOfHit(hit, book.language, hemisphere);
      return dating ? [{ hit, ...dating }] : [];
    })
    .filter(withinDates(reading))
    .sort((a, b) => a.from - b.from);

  const occasions = dated.filter(({ from }, index) => {
    const previous = dated[index - 1];
    return !previous || from - previous.from > (isVisit ? SAME_VISIT_DAYS : 0);
  });
  return occasions.length > 0
    ? { kind: 'how-often', citations: occasions.map(({ hit }) => cite(hit)) }
    : null;
}
