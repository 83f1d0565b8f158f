import { DiaryError } from '../../../base/errors.ts';
import { holdLock, tryLock } from '../../../base/locks.ts';
import { randomId } from '../../../diary/memory.ts';
import type { InputFile } from '../../../formats/types.ts';
import { defineApi, type OpenDiary } from '../../host/context.ts';
import type { ImportOptions, ImportOutcome } from './importer.ts';
import { type ImportRecord, loadRecords } from './past-imports.ts';
import type { ImportPreview } from './preview.ts';
import type { UndoOutcome } from './undo.ts';

/** Held while an import writes or is undone, in any tab. An unfinished record without it means a crash. */
const IMPORT_LOCK = 'whenabouts-import';

export interface PastImport extends Pick<ImportRecord, 'id' | 'name' | 'formats' | 'startedAt' | 'added'> {
  changed: number;
  state: 'finished' | 'running' | 'interrupted' | 'partly-undone';
}

// The first screen asks about the sample, and must not load every reader to do so.
const loadImporter = (): Promise<typeof import('./importer.ts')> => import('./importer.ts');

export const createImportsApi = defineApi((context) => {
  const records = async (): Promise<ImportRecord[]> => loadRecords((await context.open()).diary);

  async function changeDiary<T>(change: (open: OpenDiary) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const release = await holdLock(IMPORT_LOCK, 'exclusive', signal);
    try {
      const open = await context.open();
      return await open.diary.inBulk(({ diary }) => change({ ...open, diary }));
    } finally {
      release();
    }
  }

  function undoAll(isChosen: (record: ImportRecord) => boolean): Promise<UndoOutcome> {
    return changeDiary(async (open) => {
      const { undoImport } = await import('./undo.ts');
      const total = { removed: 0, trashed: 0 };
      for (const record of (await loadRecords(open.diary)).filter(isChosen)) {
        const { removed, trashed } = await undoImport(open, record);
        total.removed += removed;
        total.trashed += trashed;
      }
      return total;
    });
  }

  return {
    /** A backup is restored, not imported. */
    isBackup: async (file: Blob) => (await import('../../../formats/backup/find-backup.ts')).isBackup(file),

    /** What importing would do. Stores nothing. Throws `bad-input`, with the cause, if there is no entry to be had. */
    preview: (jobId: string, files: InputFile[], options: ImportOptions = {}): Promise<ImportPreview> =>
      context.runJob(jobId, async (job) =>
        (await loadImporter()).previewImport((await context.open()).diary, files, options, job),
      ),

    /** All or nothing: one that is cancelled or fails is taken back. The files of an interrupted import finish it. */
    run: (jobId: string, files: InputFile[], options: ImportOptions = {}): Promise<ImportOutcome> =>
      context.runJob(jobId, (job) =>
        changeDiary(async (open) => (await loadImporter()).runImport(open, files, options, job), job.signal),
      ),

    undo: (importId: string): Promise<UndoOutcome> => undoAll(({ id }) => id === importId),

    /** Newest first. */
    async list(): Promise<PastImport[]> {
      const release = await tryLock(IMPORT_LOCK);
      const unfinished = release ? 'interrupted' : 'running';
      const all = await records().finally(() => release?.());
      return all.map(({ id, name, formats, startedAt, added, replaced, isFinished, isUndoing }) => ({
        id,
        name,
        formats,
        startedAt,
        added,
        changed: replaced.length,
        state: isFinished ? 'finished' : isUndoing ? 'partly-undone' : unfinished,
      }));
    },

    addSample: (): Promise<ImportOutcome> =>
      context.runJob(randomId(), (job) =>
        changeDiary(async (open) => (await loadImporter()).importSample(open, await fetchSample(), job)),
      ),

    removeSample: (): Promise<UndoOutcome> => undoAll(({ isSample }) => isSample),

    hasSample: async (): Promise<boolean> => (await records()).some(({ isSample }) => isSample),
  };
});

async function fetchSample(): Promise<Blob> {
  const response = await fetch(new URL('../sample-diary.jsonl', self.location.href)).catch(() => null);
  if (response?.ok) return response.blob();
  throw new DiaryError(
    'not-found',
    'The sample diary could not be loaded. Check the connection and try again.',
  );
}
