import { SPEECH_READER } from '../transcripts/speech-reader.ts';
import type { FileReader } from './file-reader.ts';

/** In the order in which they work, the quickest first. Each imports its code only when it has a file to read. */
export const READERS: FileReader[] = [SPEECH_READER];
