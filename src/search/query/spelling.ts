import distanceBetween from 'damerau-levenshtein';
import { upperFirst } from 'es-toolkit';
import type { Language } from '../../language/language.ts';
import { type QueryDraft, type QueryWord, toWord } from '../../language/query-draft.ts';
import type { QueryContext } from '../../language/reading.ts';

const SHORTEST_WORD = 4;
const LONGEST_WORD = 24;
const SHORTEST_WORD_WITH_TWO_SLIPS = 7;
/** Each has hundreds of variants to look up, and a query with more is not merely mistyped. */
const MOST_SUSPECTS = 8;
const LETTERS = 'abcdefghijklmnopqrstuvwxyz'.split('');

interface Guess {
  word: string;
  /** How easily the one is typed for the other. */
  ease: number;
  /** How much the diary uses it. */
  count: number;
  isName: boolean;
}

/** Swapped, doubled and misheard letters are commoner slips than dropped ones, and those than any other. */
const EASE = { usual: 3, dropped: 2, other: 0 };
const VOWEL = /[aeiouy]/;

function oneSlipFrom(word: string): Map<string, number> {
  const variants = new Map<string, number>();
  const add = (variant: string, ease: number): void => {
    if (variant !== word) variants.set(variant, Math.max(ease, variants.get(variant) ?? 0));
  };
  for (let cut = 0; cut <= word.length; cut++) {
    const [head, here, tail] = [word.slice(0, cut), word.charAt(cut), word.slice(cut + 1)];
    add(head + tail, head.endsWith(here) ? EASE.usual : EASE.other);
    add(head + tail.slice(0, 1) + here + tail.slice(1), EASE.usual);
    for (const letter of LETTERS) {
      add(head + letter + here + tail, letter === here ? EASE.usual : EASE.dropped);
      const isMisheard = VOWEL.test(letter) && VOWEL.test(here);
      add(head + letter + tail, isMisheard ? EASE.usual : EASE.other);
    }
  }
  return variants;
}

function twoSlipsFrom(word: string, candidates: string[]): string[] {
  if (word.length < SHORTEST_WORD_WITH_TWO_SLIPS) return [];
  const isNear = (other: string): boolean =>
    other[0] === word[0] && Math.abs(other.length - word.length) <= 2;
  return candidates.filter((other) => isNear(other) && distanceBetween(word, other).steps === 2);
}

function guessesFor(key: string, words: ReadonlySet<string>, context: QueryContext): Guess[] {
  const calendarWords = context.language.spelling?.calendarWords ?? [];
  const nameCountOf = (word: string): number =>
    context.names.lookUp(word)[0]?.count ?? Number(calendarWords.includes(word));
  const guess = (word: string, ease: number): Guess => {
    const nameCount = nameCountOf(word);
    return {
      word,
      ease,
      count: Math.max(context.countWord(word, context.language), nameCount),
      isName: nameCount > 0,
    };
  };
  const isUsed = ({ count }: Guess): boolean => count > 0;
  const near = [...oneSlipFrom(key)];
  const isReal = (word: string): boolean => nameCountOf(word) > 0 || words.has(word);
  const real = near.filter(([word]) => isReal(word)).map(([word, ease]) => guess(word, ease));
  if (real.some(isUsed)) return real.filter(isUsed);

  // The diary's own coinages, such as "parkrun". The shortest, since its would-be inflections all count alike.
  const [coinage] = near
    .filter(([word]) => !isReal(word))
    .map(([word, ease]) => guess(word, ease))
    .filter(isUsed)
    .sort((a, b) => a.word.length - b.word.length);
  // Where most entries are in another language, so are the short ones whose language could not be told.
  if (coinage && context.languages[0]?.language.code === context.language.code) return [coinage];

  // One slip from a word that the diary lacks is likelier than two from a word that it has.
  const others = real.length > 0 ? [] : [...words, ...calendarWords];
  return twoSlipsFrom(key, [...others, ...context.names.keys()])
    .map((word) => guess(word, EASE.other))
    .filter(isUsed);
}

/** A name that the diary lacks may be a slip for one that it has, but hardly for an ordinary word. */
function isBelievable({ key, isCapitalised }: QueryWord, guess: Guess, { names }: Language): boolean {
  if (key.length === SHORTEST_WORD && guess.ease === EASE.other) return false;
  return guess.isName || !(names.isGivenName(key) || (isCapitalised && guess.ease === EASE.other));
}

function bestGuess(typed: QueryWord, words: ReadonlySet<string>, context: QueryContext): Guess | undefined {
  const likelihood = ({ word, ease, count, isName }: Guess): number =>
    Math.log(1 + count) +
    ease +
    (word[0] === typed.key[0] ? 3 : 0) +
    (isName === typed.isCapitalised ? 3 : 0);
  return guessesFor(typed.key, words, context)
    .filter((guess) => isBelievable(typed, guess, context.language))
    .sort((a, b) => likelihood(b) - likelihood(a))[0];
}

function isSuspect({ key, isTaken, core }: QueryWord, context: QueryContext): boolean {
  const { spelling, names } = context.language;
  if (isTaken || key.length < SHORTEST_WORD || key.length > LONGEST_WORD || !/^[a-z]+$/.test(key))
    return false;
  if (/['’](?!s$)/i.test(core) || spelling?.isFamiliar(key)) return false;
  if (context.hasWord(key) || context.names.lookUp(key).length > 0) return false;
  return !names.isWorldPlace(key) && !context.facts.some(({ phrase }) => phrase.toLowerCase().includes(key));
}

/** Replaces words that are neither in the diary nor the language with the diary's nearest in that language. */
export async function correctSpelling(
  draft: QueryDraft,
  context: QueryContext,
  typed: string,
): Promise<void> {
  const { spelling } = context.language;
  if (!spelling) return;
  const isUnfinished = (word: QueryWord): boolean => word === draft.words.at(-1) && typed.endsWith(word.core);
  const suspects = draft.words
    .filter((word) => isSuspect(word, context))
    .slice(0, MOST_SUSPECTS)
    .filter((word) => !context.hasStandIn(word.key, isUnfinished(word)));
  if (suspects.length === 0) return;
  // Without the word list the query is searched as typed, which is better than no search.
  const words = await spelling.loadWords().catch(() => null);
  for (const word of suspects) {
    const guess = words && !words.has(word.key) ? bestGuess(word, words, context) : undefined;
    if (!guess) continue;
    const spelled = word.isCapitalised ? upperFirst(guess.word) : guess.word;
    const label = `${spelled}, not ${word.core.replace(/['’]s$/i, '')}`;
    if (!draft.offer({ kind: 'spelling', axis: null, label }, word.key)) continue;
    Object.assign(word, toWord(word.lead + spelled + (/['’]s$/i.test(word.core) ? "'s" : '') + word.trail));
  }
}
