import { DiaryError } from '../../../base/errors.ts';
import type { Source } from '../../../diary/memory.ts';
import type { DiaryStore } from '../../../store/types.ts';

export const RECORD_VERSION = 1;
export const SAMPLE_FORMAT = 'sample';

/** What an update replaced. The words are in the entry's history, so that deleting the entry deletes them too. */
export interface Replaced {
  id: string;
  revision: number;
  source: Source;
  starred: boolean;
}

/** Written before an import stores anything, so that even one cut short by a crash can be undone. */
export interface ImportRecord {
  version: number;
  id: string;
  name: string;
  formats: string[];
  startedAt: string;
  isFinished: boolean;
  /** Says of an unfinished one that it was finished once, and that undoing it has begun. */
  isUndoing?: boolean;
  isSample: boolean;
  /** Of all that the files held, to know them again when they are offered to finish the import. */
  fingerprint: string;
  added: number;
  /** Digests of what it brought in. They tell an entry that was deleted here from a new one. */
  keys: string[];
  /** Until it is finished: files that may be stored without an entry that holds them. */
  attachmentIds: string[];
  replaced: Replaced[];
}

/** Newest first. */
export async function loadRecords(diary: DiaryStore): Promise<ImportRecord[]> {
  const records = [...(await diary.collection<ImportRecord>('imports').all()).values()];
  if (records.some((record) => record.version > RECORD_VERSION)) {
    throw new DiaryError('newer-format', 'A newer Whenabouts has imported into this diary. Update the app.');
  }
  return records.sort((a, b) => b.startedAt.localeCompare(a.startedAt));
}

export function saveRecord(diary: DiaryStore, record: ImportRecord): Promise<void> {
  return diary.collection<ImportRecord>('imports').put(record.id, record);
}

export function* batchesOf<T>(items: readonly T[], size: number): Generator<T[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
