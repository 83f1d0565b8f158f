import type { Task } from '../tasks.ts';
import type { PictureReader } from './picture-reader.ts';

export const PICTURE_READER: Task<PictureReader> = {
  createWorker: () =>
    new Worker(new URL('./pictures-worker.ts', import.meta.url), { type: 'module', name: 'pictures' }),
  connect: (facts, call) => ({
    ...facts,
    read: (picture, language) => call('attachments', (reader) => reader.read(picture, language)),
  }),
};
