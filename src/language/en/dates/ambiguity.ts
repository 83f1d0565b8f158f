import { whole } from '../../dates/days.ts';
import type { NameBook } from '../../names/name-book.ts';
import type { QueryWord } from '../../query-draft.ts';
import { wordSet } from '../../words.ts';
import { GRAMMAR_WORDS } from '../names/lexicon.ts';
import { COUNT, MONTH, SEASON, UNIT, WEEKDAY } from './vocabulary.ts';

const DATE_CUES =
  wordSet(`in during since until till before after between last this next early mid late of around from
  past every throughout`);
const DETERMINERS = wordSet('a an the my our his her their that');
const OWNERS = wordSet('my our his her their');
const AFTER_MODAL = wordSet('i we you he she it they be have not');
/** These are ordinary words, or short for something else, as often as they are dates. */
const HOMONYMS = wordSet('may march fall spring mar sat sun wed mon jan dec sep');
const SHORT_WEEKDAYS = wordSet('sat sun wed');
const JOINERS = wordSet('to or and');
const NUMBER = /^'?\d/;
const PART_OF_MONTH = whole('end|start|beginning|middle|half|weeks?|weekend|\\d.*');
const OCCASION = whole(
  'night (?:out|shifts?|off)|afternoon tea|evening class(?:es)?|spring (?:onions?|rolls?|water)',
);
const CALENDAR_WORD = whole(`${MONTH}|${SEASON}|${WEEKDAY}`);
const BEFORE_ESTIMATE = wordSet('at in round back sometime');
const ESTIMATE = new RegExp(
  `^(?:'?\\d|(?:${COUNT}) (?:${UNIT}|${SEASON})|(?:${MONTH}|${SEASON}) '?\\d|an? (?:couple|few)|couple|this time|noon|midday|midnight|dawn|dusk|lunchtime)`,
);

/** "About midnight" says roughly when. "About the night we met" and "a dream about summer" say what of. */
function isEstimate(previous: string, rest: string): boolean {
  return BEFORE_ESTIMATE.has(previous) || ESTIMATE.test(rest);
}

interface Setting {
  word: QueryWord;
  /** The two words on either side; empty beyond the query's ends. */
  earlier: string;
  previous: string;
  next: string;
  later: string;
  isPerson: boolean;
}

function isInList({ earlier, previous, next, later }: Setting): boolean {
  return (
    (JOINERS.has(next) && CALENDAR_WORD.test(later)) || (JOINERS.has(previous) && CALENDAR_WORD.test(earlier))
  );
}

function followsCue({ earlier, previous, isPerson }: Setting): boolean {
  if (previous === 'last') return !DETERMINERS.has(earlier);
  // "A card from April" is from her; "the end of April" is not hers.
  if (isPerson && (previous === 'from' || previous === 'of')) return PART_OF_MONTH.test(earlier);
  return DATE_CUES.has(previous);
}

function isMeantAsDate(setting: Setting): boolean {
  const { word, earlier, previous, next, isPerson } = setting;
  if (word.isPossessive) return !isPerson || previous === 'last';
  if (previous === 'with' && !NUMBER.test(next)) return false;
  if (!isPerson && !HOMONYMS.has(word.key)) return true;
  if (word.key === 'may' && AFTER_MODAL.has(next) && !DATE_CUES.has(previous)) return false;
  if (NUMBER.test(next)) return true;
  if (SHORT_WEEKDAYS.has(word.key)) return previous === 'on' || (previous !== 'in' && followsCue(setting));
  if (NUMBER.test(previous) || followsCue(setting) || isInList(setting)) return true;
  if (previous === 'the' && (word.key === 'spring' || word.key === 'fall')) {
    return (
      earlier === 'in' ||
      earlier === 'during' ||
      (word.key === 'spring' && ['of', 'before', 'after'].includes(next))
    );
  }
  if (isPerson) return false;
  if (DETERMINERS.has(previous)) return word.isCapitalised && next !== '' && !GRAMMAR_WORDS.has(next);
  return (
    word.isCapitalised ||
    word.key === 'spring' ||
    previous + next === '' ||
    next === 'last' ||
    next === 'this'
  );
}

/** Words that look like part of a date but are not: "with April", "the march", "our last night". */
export function falseFriends(words: QueryWord[], names: NameBook): Set<QueryWord> {
  return new Set(
    words.filter((word, index) => {
      const [earlier = '', previous = '', next = '', later = ''] = [-2, -1, 1, 2].map(
        (step) => words[index + step]?.plain,
      );
      if (word.plain === 'last') {
        return (
          (OWNERS.has(previous) && later !== 'of') ||
          (previous === 'the' && (next === 'night' || next === 'evening'))
        );
      }
      if (word.plain === 'about') return !isEstimate(previous, `${next} ${later}`);
      if (OCCASION.test(`${word.plain} ${next}`)) return previous !== 'last';
      if (!CALENDAR_WORD.test(word.key)) return false;
      const isPerson = names.lookUp(word.key).some(({ kind }) => kind === 'person');
      return !isMeantAsDate({ word, earlier, previous, next, later, isPerson });
    }),
  );
}
