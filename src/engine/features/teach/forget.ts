import type { DiaryStore } from '../../../store/types.ts';
import { factsOf, logOf, testsOf } from './collections.ts';

/** Removes every trace of memories that were deleted for good. Facts that rested on them come up for review. */
export async function forgetMemories(diary: DiaryStore, ids: string[]): Promise<void> {
  const gone = new Set(ids);
  const [facts, tests, log] = [factsOf(diary), testsOf(diary), logOf(diary)];

  for (const [id, record] of await facts.all()) {
    const evidence = record.evidence.filter(({ memoryId }) => !gone.has(memoryId));
    if (evidence.length < record.evidence.length)
      await facts.put(id, { ...record, evidence, hasLostSource: true });
  }

  const lostTests = [...(await tests.all())].filter(([, test]) => gone.has(test.memoryId));
  await tests.remove(lostTests.map(([id]) => id));

  // The whole line goes, since a search that found an entry often quotes it.
  const lostSearches = [...(await log.all())].filter(
    ([, line]) => line.type === 'search' && [...line.shown, ...line.cited].some((id) => gone.has(id)),
  );
  await log.remove(lostSearches.map(([id]) => id));
}
