import type { Fact } from '../../../diary/facts.ts';
import { factKey, phraseKey } from '../../../language/fact-keys.ts';
import type { OpenDiary } from '../../host/context.ts';
import { refusalsOf } from './collections.ts';

/** A fact that was proposed, or the subject of a question. */
export type Refusable = Fact | string;

/** A period's dates shift as entries are added, and its rejection must outlast that. */
export function subjectOf(refusable: Refusable): string {
  if (typeof refusable === 'string') return `question ${refusable}`;
  return refusable.kind === 'period' ? `period ${phraseKey(refusable.phrase)}` : `fact ${factKey(refusable)}`;
}

export async function refuse({ diary }: OpenDiary, refusable: Refusable): Promise<void> {
  const isJoin = typeof refusable !== 'string' && refusable.kind === 'alias';
  await refusalsOf(diary).put(await diary.digest(subjectOf(refusable)), {
    refusedAt: new Date().toISOString(),
    ...(isJoin && { keptApart: factKey(refusable) }),
  });
}

export async function reconsider({ diary }: OpenDiary, refusable: Refusable): Promise<void> {
  await refusalsOf(diary).remove([await diary.digest(subjectOf(refusable))]);
}

export async function refusalTest({ diary }: OpenDiary): Promise<(refusable: Refusable) => Promise<boolean>> {
  const refusals = await refusalsOf(diary).all();
  return async (refusable) => refusals.size > 0 && refusals.has(await diary.digest(subjectOf(refusable)));
}
