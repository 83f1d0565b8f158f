import type { OpenDiary } from '../../host/context.ts';
import { listProposals } from './proposals.ts';
import { sessionOf } from './session.ts';

/** Does in slices all that Teach would have to wait for, unless it is told to stop. */
export async function prepareTeach(opened: OpenDiary, shouldGoOn: () => boolean): Promise<void> {
  const { surveyor } = sessionOf(opened);
  while (shouldGoOn() && (await surveyor.readOn()));
  if (shouldGoOn()) await listProposals(opened, 0);
}
