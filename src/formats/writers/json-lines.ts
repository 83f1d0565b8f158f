import type { Searchable } from '../../diary/annexes.ts';
import { toRecord } from '../own-record.ts';
import { transcriptOf } from '../own-transcript.ts';

/** One line a memory. Attachments are named, not included. */
export function jsonLineOf(memory: Searchable): string {
  const files = memory.attachments.map((file) => ({ ...file, transcript: transcriptOf(memory, file) }));
  const attachments = files.length > 0 ? files : undefined;
  return `${JSON.stringify({ ...toRecord(memory), attachments, text: memory.text })}\n`;
}
