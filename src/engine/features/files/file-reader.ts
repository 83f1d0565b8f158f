import type { FileReaderName, FileText, TextPart } from '../../../diary/file-text.ts';
import type { Attachment } from '../../../diary/memory.ts';
import type { OfferedPack } from '../../../models/registry.ts';
import type { Supervisor } from '../../../models/supervisor.ts';
import type { FileContent } from '../../../store/types.ts';

export interface FileJob {
  file: Attachment;
  content: FileContent;
  /** What this reader has stored so far. It goes on from `reached` and `cursor`. */
  soFar: FileText;
  /** What the readers before it made of the file. */
  others: FileText[];
  models: Supervisor;
  /** Aborted when the diary is closed or locked. */
  signal: AbortSignal;
}

/** The new parts, which are appended, and where the reading then stands. */
export interface Step
  extends Pick<FileText, 'reached' | 'extent'>,
    Partial<Pick<FileText, 'cursor' | 'note' | 'modelId' | 'language'>> {
  parts: TextPart[];
}

export interface FileReader {
  name: FileReaderName;
  /** It reads only while this pack is switched on. What it has read stays when the pack goes. */
  pack?: OfferedPack;
  accepts(file: Attachment): boolean;
  /**
   * Yields after each page or stretch. The queue may wait there, or end the generator and later start another.
   * An error's message is noted on the attachment, unless it is the model's or the storage's.
   */
  read(job: FileJob): AsyncGenerator<Step>;
}
