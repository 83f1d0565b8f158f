import { DiaryError } from '../../../base/errors.ts';
import { type Memory, newestFirst } from '../../../diary/memory.ts';
import { localWallClock } from '../../../diary/when.ts';
import type { DiaryStore } from '../../../store/types.ts';
import { defineApi } from '../../host/context.ts';
import { writeDownload } from '../downloads/downloads.ts';
import { withFileTexts } from '../files/searchable.ts';
import { type ExportFormat, WRITERS } from './export-files.ts';

export interface ExportRequest {
  format: ExportFormat;
  /** Everything outside the trash if absent. */
  ids?: string[];
  /** For the book's dates. */
  locales?: readonly string[];
}

export interface ExportedFile {
  name: string;
  content: Blob;
  count: number;
  /** Attachments that are damaged or lost, and so were left out. */
  unreadable: string[];
}

export const createExportsApi = defineApi((context) => ({
  /** The file is not encrypted, whether or not the diary is. */
  create: (jobId: string, { format, ids, locales = [] }: ExportRequest): Promise<ExportedFile> =>
    context.runJob(jobId, async (job) => {
      const { diary } = await context.open();
      const chosen = ids ? await diary.get([...new Set(ids)]) : await everything(diary);
      const memories = await withFileTexts(diary, chosen.sort(oldestFirst));
      if (memories.length === 0) throw new DiaryError('not-found', 'There are no entries to export.');
      const unreadable: string[] = [];
      const writer = WRITERS[format];
      // With the lock on, nothing readable may be left in the site's storage, even by a crash.
      const mayUseDisk = async (): Promise<boolean> => (await context.vault.lock.state()) === 'off';
      const { content } = await writeDownload({ type: writer.type, mayUseDisk }, (output) =>
        writer.write({ memories, attachments: diary.attachments, locales, job, unreadable, output }),
      );
      const name = `whenabouts-${localWallClock().slice(0, 10)}${writer.ending}`;
      return { name, content, count: memories.length, unreadable };
    }),
}));

async function everything(diary: DiaryStore): Promise<Memory[]> {
  const batches: Memory[][] = [];
  for await (const batch of diary.scan()) batches.push(batch);
  return batches.flat();
}

/** Undated last. */
function oldestFirst(a: Memory, b: Memory): number {
  return Number(a.when === null) - Number(b.when === null) || newestFirst(b, a);
}
