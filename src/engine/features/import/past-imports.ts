import type { RecordIn } from '../../../store/record-schemas.ts';
import type { DiaryStore } from '../../../store/types.ts';

export const SAMPLE_FORMAT = 'sample';

export type ImportRecord = RecordIn<'imports'>;
export type Replaced = ImportRecord['replaced'][number];

/** Newest first. */
export async function loadRecords(diary: DiaryStore): Promise<ImportRecord[]> {
  const records = await diary.collection('imports').all();
  return [...records.values()].sort((a, b) => b.startedAt.localeCompare(a.startedAt));
}

export function saveRecord(diary: DiaryStore, record: ImportRecord): Promise<void> {
  return diary.collection('imports').put(record.id, record);
}
