import { DiaryError } from '../base/errors.ts';
import type { Fact } from '../diary/facts.ts';
import { dayRangeOf, isWallClock } from '../diary/when.ts';
import { factKey, LONGEST_PHRASE_WORDS, meaningOf, phraseKey } from '../language/fact-keys.ts';
import type { Language } from '../language/language.ts';

type NameFact = Extract<Fact, { means: string }>;

const LONGEST_TEXT_CHARS = 120;

function emptiness(fact: Fact, { isStopWord }: Language): string | null {
  const words = phraseKey(fact.phrase).split(' ').filter(Boolean);
  if (words.length === 0) return 'Give the words that you would search with.';
  if (fact.kind !== 'alias' && words.every(isStopWord))
    return `“${fact.phrase}” is too common a phrase to stand for anything.`;
  if (
    words.length >= LONGEST_PHRASE_WORDS ||
    Math.max(fact.phrase.length, meaningOf(fact).length) > LONGEST_TEXT_CHARS
  ) {
    return `That is too long to search with. Keep it under ${LONGEST_PHRASE_WORDS} words.`;
  }
  if (fact.kind !== 'period')
    return phraseKey(fact.means) === '' ? `Say who or what “${fact.phrase}” means.` : null;
  if (fact.from === '' || fact.to === '') return `Say when “${fact.phrase}” began and ended.`;
  const unreal = [fact.from, fact.to].find((when) => !isWallClock(when));
  if (unreal !== undefined) return `“${unreal}” is not a date. Write it as 2009, 2009-09 or 2009-09-21.`;
  return dayRangeOf(fact.from).from > dayRangeOf(fact.to).to
    ? `“${fact.phrase}” would end before it begins.`
    : null;
}

/** The phrases passed through on the way from `means` back to `goal`, if there is a way. */
function pathBack(means: string, goal: string, facts: NameFact[]): string[] | null {
  if (phraseKey(means) === goal) return [means];
  for (const next of facts.filter(({ phrase }) => phraseKey(phrase) === phraseKey(means))) {
    const remaining = facts.filter((fact) => fact !== next);
    const rest = pathBack(next.means, goal, remaining);
    if (rest) return [means, ...rest];
  }
  return null;
}

function circularity(fact: Fact, others: readonly Fact[]): string | null {
  if (fact.kind === 'period') return null;
  const nameFacts = others.filter((other) => other.kind !== 'period');
  const path = pathBack(fact.means, phraseKey(fact.phrase), nameFacts);
  if (!path) return null;
  if (path.length === 1) return `That is circular: “${fact.phrase}” cannot mean itself.`;
  return `That is circular: ${[fact.phrase, ...path].map((step) => `“${step}”`).join(' → ')}.`;
}

/** Whether two facts cannot both be true. */
export function contradicts(fact: Fact, other: Fact, { relations }: Language): boolean {
  if (factKey(fact) === factKey(other)) return false;
  const areRelations = fact.kind === 'relation' && other.kind === 'relation';
  if (phraseKey(fact.phrase) === phraseKey(other.phrase))
    return !(areRelations && relations?.takesSeveral(fact.phrase));
  if (!areRelations || phraseKey(fact.means) !== phraseKey(other.means)) return false;
  return !!relations?.areRivals(fact.phrase, other.phrase);
}

function contradiction(fact: Fact, others: readonly Fact[], language: Language): string | null {
  if (others.some((other) => factKey(other) === factKey(fact))) return 'You have already taught that.';
  const rival = others.find((other) => contradicts(fact, other, language));
  if (!rival) return null;
  const isSecondOfItsKind = fact.kind === 'relation' && phraseKey(fact.phrase) === phraseKey(rival.phrase);
  const advice = isSecondOfItsKind
    ? `Edit that fact, or teach “${fact.phrase}s” for each of them.`
    : 'Edit or withdraw that fact first.';
  return `That contradicts a fact: “${rival.phrase}” already means ${meaningOf(rival)}. ${advice}`;
}

/** Why a fact cannot stand beside the others, or null if it can. */
export function objectionTo(fact: Fact, others: readonly Fact[], language: Language): string | null {
  return emptiness(fact, language) ?? circularity(fact, others) ?? contradiction(fact, others, language);
}

/** The fact with its spaces tidied. Throws `bad-input`, with the reason, if it is empty, circular or contradictory. */
export function checkedFact(given: Fact, others: readonly Fact[], language: Language): Fact {
  const tidy = (text: string): string => text.trim().replace(/\s+/g, ' ');
  const phrase = tidy(given.phrase);
  const fact: Fact =
    given.kind === 'period'
      ? { kind: given.kind, phrase, from: tidy(given.from), to: tidy(given.to) }
      : { kind: given.kind, phrase, means: tidy(given.means) };
  const objection = objectionTo(fact, others, language);
  if (objection !== null) throw new DiaryError('bad-input', objection);
  return fact;
}
