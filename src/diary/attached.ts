import type { Memory } from './memory.ts';

/** Where imported text places a file. */
const REFERENCE = /!?\[[^[\]\n]*\]\(attachment:([^)\s]+)\)/g;

export function hasAttachment({ attachments }: Memory, attachmentId: string): boolean {
  return attachments.some(({ id }) => id === attachmentId);
}

/** Takes a file out of a memory's list, and out of its text. */
export function withoutAttachment(memory: Memory, attachmentId: string): Memory {
  return {
    ...memory,
    text: memory.text.replace(REFERENCE, (reference, id) => (id === attachmentId ? '' : reference)),
    attachments: memory.attachments.filter(({ id }) => id !== attachmentId),
  };
}
