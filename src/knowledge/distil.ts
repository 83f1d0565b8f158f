import type { Fact } from '../diary/facts.ts';
import { meaningOf, phraseKey } from '../language/fact-keys.ts';
import type { Language } from '../language/language.ts';
import type { NameBook } from '../language/names/name-book.ts';
import type { Proposal, Spot } from './evidence.ts';
import { likelyAliases } from './propose-aliases.ts';
import { likelyPeriods } from './propose-periods.ts';
import { relationsFromSettings, statedFacts } from './propose-relations.ts';
import type { Survey } from './survey.ts';
import { objectionTo } from './validate.ts';

/** Facts that the entries suggest, surest first. */
export function candidateFacts(survey: Survey, book: NameBook): Proposal<Spot>[] {
  return [
    ...statedFacts(survey),
    ...likelyAliases(survey, book),
    ...relationsFromSettings(survey, book),
    ...likelyPeriods(survey),
  ];
}

/** Those that are new and could all be approved: where two disagree, the surer stays. */
export function withoutConflicts<Source>(
  candidates: Proposal<Source>[],
  approved: readonly Fact[],
  language: Language,
): Proposal<Source>[] {
  const keyed = (fact: Fact): { fact: Fact; phrase: string; means: string } => ({
    fact,
    phrase: phraseKey(fact.phrase),
    means: phraseKey(meaningOf(fact)),
  });
  const accepted = approved.map(keyed);
  const meanings = new Set(accepted.map(({ means }) => means));
  return candidates.filter(({ fact }) => {
    const own = keyed(fact);
    meanings.add(own.means);
    // Only a fact that shares a side with it, or is a link in a chain, can object. A long diary has hundreds.
    const related = accepted
      .filter(({ phrase, means }) => phrase === own.phrase || means === own.means || meanings.has(phrase))
      .map((each) => each.fact);
    if (objectionTo(fact, related, language) !== null) return false;
    accepted.push(own);
    return true;
  });
}
