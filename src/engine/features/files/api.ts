import { type FileReaderName, type FileText, unreadText } from '../../../diary/file-text.ts';
import { defineApi } from '../../host/context.ts';

/** Changes are announced under the topic `files`. */
export const createFilesApi = defineApi((context) => ({
  /** What each reader has made of an attachment so far. */
  texts: async (fileId: string): Promise<FileText[]> => (await context.open()).diary.fileTexts.of([fileId]),

  /** Queues a file that could not be read, to go on from where it failed. */
  async retry(fileId: string, by: FileReaderName): Promise<void> {
    const { diary } = await context.open();
    await diary.fileTexts.update(
      fileId,
      by,
      (text = unreadText(fileId, by)) =>
        text.state === 'failed' ? { ...text, state: 'partial', note: null, attempts: 0 } : text,
      { changesWords: false },
    );
  },
}));
