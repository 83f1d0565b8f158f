import type { Fact } from '../../../diary/facts.ts';
import { candidateFacts, withoutConflicts } from '../../../knowledge/distil.ts';
import type { Proposal, Spot } from '../../../knowledge/evidence.ts';
import type { Survey } from '../../../knowledge/survey.ts';
import type { OpenDiary } from '../../host/context.ts';
import { diaryLanguage } from '../../host/diary-language.ts';
import { factsBut } from './facts.ts';
import { writeLog } from './log.ts';
import { refusalTest, refuse } from './refusals.ts';
import { citationsAt, surveyOf } from './session.ts';

export interface Proposals {
  /** The surest few. */
  shown: Proposal[];
  total: number;
}

const candidatesBySurvey = new WeakMap<Survey, Proposal<Spot>[]>();

/** Worked out from the entries: only a rejection is ever stored. Null while the diary is being read. */
export async function listProposals(opened: OpenDiary, limit: number): Promise<Proposals | null> {
  const survey = await surveyOf(opened);
  if (!survey) return null;
  const candidates = candidatesBySurvey.get(survey) ?? candidateFacts(survey, (await opened.index()).names());
  candidatesBySurvey.set(survey, candidates);
  const isRefused = await refusalTest(opened);
  const refused = await Promise.all(candidates.map(({ fact }) => isRefused(fact)));
  const all = withoutConflicts(
    candidates.filter((_, index) => !refused[index]),
    await factsBut(opened, null),
    await diaryLanguage(),
  );
  const shown = all
    .slice(0, limit)
    .map(async (proposal) => ({ ...proposal, citations: await citationsAt(opened, proposal.citations) }));
  return { shown: await Promise.all(shown), total: all.length };
}

export async function rejectProposal(opened: OpenDiary, fact: Fact): Promise<void> {
  await refuse(opened, fact);
  await writeLog(opened, { type: 'rejected', fact });
}
