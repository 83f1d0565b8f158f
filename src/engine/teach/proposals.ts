import type { Fact } from '../../memory/facts.ts';
import { candidateFacts, withoutConflicts } from '../../search/facts/distil.ts';
import type { Proposal } from '../../search/facts/records.ts';
import type { OpenDiary } from '../context.ts';
import { factsBut } from './facts.ts';
import { writeLog } from './log.ts';
import { refusalTest, refuse } from './refusals.ts';
import { surveyOf } from './session.ts';

/** Worked out afresh from the entries: only a rejection is ever stored. */
export async function listProposals(opened: OpenDiary): Promise<Proposal[]> {
  const candidates = candidateFacts(await surveyOf(opened), (await opened.index()).names());
  const isRefused = await refusalTest(opened);
  const refused = await Promise.all(candidates.map(({ fact }) => isRefused(fact)));
  return withoutConflicts(
    candidates.filter((_, index) => !refused[index]),
    await factsBut(opened, null),
  );
}

export async function rejectProposal(opened: OpenDiary, fact: Fact): Promise<void> {
  await refuse(opened, fact);
  await writeLog(opened, { type: 'rejected', fact });
}
