import { range } from 'es-toolkit';
import { humpsOf, type Keyword, LEAST_NUMBER_DIGITS } from '../../../language/keywords.ts';
import type { Language } from '../../../language/language.ts';
import { fold, isUnspaced } from '../../../language/words.ts';
import { isAnywhere, type Pattern, type Searchable } from './lookup.ts';
import type { WordPattern } from './sweeps.ts';

const MIN_PREFIX_LETTERS = 3;
/** A telephone number's own digits, without the country's or the 0 that stands in for them. */
const OWN_DIGITS = 9;
const SPLITTABLE = /^\p{L}{4,24}$/u;
const LEAST_HALF_LETTERS = 4;

export function wordPattern(written: string, kind: WordPattern['kind'] = 'stem'): WordPattern {
  return { kind, word: fold(written), written };
}

function joiningLanguages({ languages }: Searchable): Language[] {
  return languages.flatMap(({ language }) => (language.joinsWords ? language : []));
}

/** A long number that the diary lacks may be a piece of one that it has, or have another dialling code. */
function insideNumbers(index: Searchable, forms: string[]): Pattern[] {
  const number = forms.findLast((form) => form.length >= LEAST_NUMBER_DIGITS && /^\d+$/.test(form));
  if (number === undefined || isAnywhere(index, wordPattern(number))) return [];
  return [wordPattern(number.slice(-OWN_DIGITS), 'inside')];
}

/**
 * Every way in which a text may have a word of the query. `typed` is the word with its capitals, and `pairs` are
 * what it makes with the words beside it: "icecream".
 */
export function patternsOfWord(
  index: Searchable,
  { written, spellings }: Keyword,
  { typed, pairs, isContent }: { typed: string; pairs: string[]; isContent: boolean },
): Pattern[] {
  const forms = [written, ...spellings];
  const humps = humpsOf(typed).map(fold);
  const only = /^[\p{L}']{3,}$/u.test(written) ? joiningLanguages(index) : [];
  return [
    ...forms.map((form) => ({ ...wordPattern(form), isContent })),
    ...pairs.map((pair) => ({ ...wordPattern(pair), isContent, isGuess: true })),
    ...(humps.length > 1 ? [{ kind: 'phrase' as const, words: humps }] : []),
    ...(only.length > 0 ? [{ ...wordPattern(written, 'inside'), isContent: true, only }] : []),
    ...insideNumbers(index, forms),
  ];
}

/** What a word that the diary lacks may stand for: those that begin with it, or two words, as "icecream" does. */
export function standInsFor(index: Searchable, written: string, isUnfinished: boolean): Pattern[] {
  const word = fold(written);
  const { knows, isStopWord } = index.language;
  const cuts = SPLITTABLE.test(word) && !knows(word) ? range(1, word.length - 1) : [];
  const splits = cuts
    .map((cut): Pattern & { kind: 'phrase' } => ({
      kind: 'phrase',
      words: [word.slice(0, cut), word.slice(cut)],
    }))
    .filter((split) => !split.words.some(isStopWord) && isAnywhere(index, split));
  return isUnfinished && word.length >= MIN_PREFIX_LETTERS
    ? [wordPattern(written, 'prefix'), ...splits]
    : splits;
}

/** The longest first and last half of a compound that the diary has as words of their own. */
export function knownHalves(index: Searchable, typed: string): string[] {
  const only = joiningLanguages(index);
  if (only.length === 0 || !/^\p{L}+$/u.test(typed) || isUnspaced(typed) || index.language.knows(fold(typed)))
    return [];
  const lengths = range(LEAST_HALF_LETTERS, typed.length - LEAST_HALF_LETTERS + 1).reverse();
  const isKnown = (half: string): boolean =>
    isAnywhere(index, { ...wordPattern(half.toLowerCase()), isContent: true, only });
  return [
    lengths.map((length) => typed.slice(0, length)).find(isKnown),
    lengths.map((length) => typed.slice(-length)).find(isKnown),
  ].flatMap((half) => half ?? []);
}
