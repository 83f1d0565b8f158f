import { groupBy } from 'es-toolkit';
import { factKey } from '../language/fact-keys.ts';
import type { NameBook } from '../language/names/name-book.ts';
import type { Setting } from '../language/relations.ts';
import { nameKey } from '../language/words.ts';
import type { Proposal, Spot } from './evidence.ts';
import { MOST_CITATIONS, type NameSurvey, type Survey } from './survey.ts';

const LEAST_SHARE_OF_MENTIONS = 0.5;
/** How many times commoner a setting must be beside a name than in the diary at large. */
const LEAST_LIFT = 3;
const LEAST_SIGHTINGS: Record<Setting, number> = { colleague: 3, dentist: 2, doctor: 2, therapist: 3 };
const SETTING_NAMES: Record<Setting, string> = {
  colleague: 'work',
  dentist: 'the dentist',
  doctor: 'the doctor',
  therapist: 'therapy',
};

/** Facts that entries state outright, the most often stated first. */
export function statedFacts({ statements }: Survey): Proposal<Spot>[] {
  // The store gives entries in no order, and proposals should not shuffle between visits.
  const oldestFirst = statements.toSorted((a, b) =>
    (a.citation.when ?? '').localeCompare(b.citation.when ?? ''),
  );
  return Object.values(groupBy(oldestFirst, ({ fact }) => factKey(fact)))
    .filter((group) => !group.some(({ isFormer }) => isFormer))
    .sort((a, b) => b.length - a.length)
    .flatMap((group) => {
      const reason = group.length === 1 ? 'An entry says so.' : `Your entries say so ${group.length} times.`;
      const citations = group.slice(0, MOST_CITATIONS).map(({ citation }) => citation);
      return group[0] ? [{ fact: group[0].fact, reason, citations }] : [];
    });
}

function roleFromSetting(name: string, { count, settings }: NameSurvey, survey: Survey): Proposal<Spot>[] {
  return (Object.keys(settings) as Setting[]).flatMap((role) => {
    const { count: together = 0, citations = [] } = settings[role] ?? {};
    const usualShare = (survey.settingCounts[role] ?? 0) / survey.entryCount;
    const isTelling = together / count >= Math.max(LEAST_SHARE_OF_MENTIONS, usualShare * LEAST_LIFT);
    if (together < LEAST_SIGHTINGS[role] || !isTelling) return [];
    const reason = `${together} of the ${count} entries that name ${name} are about ${SETTING_NAMES[role]}.`;
    return [{ fact: { kind: 'relation', phrase: `my ${role}`, means: name }, reason, citations }];
  });
}

/** Someone who turns up mostly in entries about work is likely a colleague. */
export function relationsFromSettings(survey: Survey, book: NameBook): Proposal<Spot>[] {
  if (survey.authors.size > 1) return [];
  return book.all().flatMap(({ kind, name }) => {
    const seen = survey.names.get(name);
    return kind === 'person' && seen && !book.language.names.familyWords.has(nameKey(name))
      ? roleFromSetting(name, seen, survey)
      : [];
  });
}
