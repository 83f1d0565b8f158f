import { isPdf, isPhoto } from '../../../diary/file-kinds.ts';
import { SPEECH_READER } from '../transcripts/speech-reader.ts';
import type { FileReader } from './file-reader.ts';

const PDF_READER: FileReader = {
  name: 'pdf',
  accepts: isPdf,
  async *read(job) {
    yield* (await import('./read-pdf.ts')).readPdf(job);
  },
};

const PICTURE_READER: FileReader = {
  name: 'pictures',
  pack: 'pictures',
  accepts: (file) => isPdf(file) || isPhoto(file),
  async *read(job) {
    yield* (await import('./read-pictures.ts')).readPictures(job);
  },
};

/** In the order in which they work, the quickest first. Each imports its code only when it has a file to read. */
export const READERS: FileReader[] = [PDF_READER, PICTURE_READER, SPEECH_READER];
