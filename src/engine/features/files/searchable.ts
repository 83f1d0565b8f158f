import { groupBy } from 'es-toolkit';
import type { Searchable } from '../../../diary/annexes.ts';
import type { Memory } from '../../../diary/memory.ts';
import type { DiaryStore } from '../../../store/types.ts';

/** Joins memories with what has been read from their files. */
export async function withFileTexts(diary: DiaryStore, memories: Memory[]): Promise<Searchable[]> {
  const texts = await diary.fileTexts.of(
    memories.flatMap(({ attachments }) => attachments.map(({ id }) => id)),
  );
  if (texts.length === 0) return memories;
  const byFile = new Map(Object.entries(groupBy(texts, ({ fileId }) => fileId)));
  return memories.map((memory) => ({
    ...memory,
    fileTexts: memory.attachments.flatMap(({ id }) => byFile.get(id) ?? []),
  }));
}
