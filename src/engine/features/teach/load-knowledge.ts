import type { Knowledge } from '../../../diary/facts.ts';
import type { DiaryStore } from '../../../store/types.ts';
import { factsOf, refusalsOf } from './collections.ts';

export async function loadKnowledge(diary: DiaryStore): Promise<Knowledge> {
  const [facts, nameEdits, refusals] = await Promise.all([
    factsOf(diary).all(),
    diary.collection('name-edits').all(),
    refusalsOf(diary).all(),
  ]);
  return {
    facts: [...facts.values()].map(({ fact }) => fact),
    nameEdits: [...nameEdits.values()],
    keptApart: [...refusals.values()].flatMap(({ keptApart }) => keptApart ?? []),
  };
}
