import type { OpenDiary } from '../../host/context.ts';
import { listProposals } from './proposals.ts';
import { sessionOf } from './session.ts';

/** Does in slices all that Teach would have to wait for, unless it is told to stop. */
export async function prepareTeach(opened: OpenDiary, shouldGoOn: () => Promise<boolean>): Promise<void> {
  const { surveyor } = sessionOf(opened);
  while ((await shouldGoOn()) && (await surveyor.readOn()));
  if (await shouldGoOn()) await listProposals(opened, 0);
}
