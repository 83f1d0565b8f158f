import { DiaryError } from '../../../base/errors.ts';
import { type FileReaderName, type FileText, unreadText } from '../../../diary/file-text.ts';
import { defineApi } from '../../host/context.ts';
import { corrected } from '../transcripts/corrections.ts';
import { createPdfViewing } from './pdf/shown-pdf.ts';
import { wantedPacks } from './wanted-packs.ts';

const transcriptGone = (): DiaryError =>
  new DiaryError('not-found', 'This transcript is no longer in the diary.');

/** Changes are announced under the topic `files`. */
export const createFilesApi = defineApi((context) => ({
  /** What each reader has made of an attachment so far. */
  texts: async (fileId: string): Promise<FileText[]> => (await context.open()).diary.fileTexts.of([fileId]),

  /** A page of a PDF as a picture, with its text. A number past the end gives the last page. */
  pdfPage: createPdfViewing(context),
  wantedPacks: async (fileIds?: string[]) => wantedPacks((await context.open()).diary.fileTexts, fileIds),

  /** Replaces the words of one part of a transcript. `before` is what the user was looking at. */
  async correct(fileId: string, position: number, edit: { before: string; after: string }): Promise<void> {
    const { diary } = await context.open();
    const stored = await diary.fileTexts.update(fileId, 'speech', (text) => {
      const part = text?.parts[position];
      if (!text || !part) throw transcriptGone();
      return { ...text, parts: text.parts.with(position, corrected(part, edit)) };
    });
    if (!stored) throw transcriptGone();
  },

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
    // More of its pages may turn out to be scans.
    if (by === 'pdf')
      await diary.fileTexts.update(
        fileId,
        'pictures',
        (text = unreadText(fileId, 'pictures')) => ({ ...text, state: 'partial' }),
        { changesWords: false },
      );
  },
}));
