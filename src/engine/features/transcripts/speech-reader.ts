import type { FileReader } from '../files/file-reader.ts';

export const SPEECH_READER: FileReader = {
  name: 'speech',
  pack: 'speech',
  accepts: ({ mediaType }) => /^(?:audio|video)\//.test(mediaType),
  async *read(job) {
    yield* (await import('./read-speech.ts')).readSpeech(job);
  },
};
