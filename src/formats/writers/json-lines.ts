import type { Memory } from '../../diary/memory.ts';
import { toRecord } from '../own-record.ts';

/** One line a memory. Attachments are named, not included. */
export function jsonLineOf(memory: Memory): string {
  const attachments = memory.attachments.length > 0 ? memory.attachments : undefined;
  return `${JSON.stringify({ ...toRecord(memory), attachments, text: memory.text })}\n`;
}
