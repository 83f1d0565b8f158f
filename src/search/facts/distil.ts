import type { Fact } from '../../memory/facts.ts';
import type { NameBook } from '../names/name-book.ts';
import { likelyAliases } from './propose-aliases.ts';
import { likelyPeriods } from './propose-periods.ts';
import { relationsFromSettings, statedFacts } from './propose-relations.ts';
import type { Proposal } from './records.ts';
import type { Survey } from './survey.ts';
import { objectionTo } from './validate.ts';

/** Facts that the entries suggest, surest first. */
export function candidateFacts(survey: Survey, book: NameBook): Proposal[] {
  return [
    ...statedFacts(survey),
    ...likelyAliases(survey, book),
    ...relationsFromSettings(survey, book),
    ...likelyPeriods(survey),
  ];
}

/** Those that are new and could all be approved: where two disagree, the surer stays. */
export function withoutConflicts(candidates: Proposal[], approved: readonly Fact[]): Proposal[] {
  const accepted = [...approved];
  return candidates.filter(({ fact }) => {
    if (objectionTo(fact, accepted) !== null) return false;
    accepted.push(fact);
    return true;
  });
}
