import { FILE_LINK } from './markup.ts';
import { type MediaKind, mediaKindOf } from './media-kind.ts';
import type { Attachment, Memory } from './memory.ts';

/** What a list must know of a memory to give it a row, before it has the text. */
export interface Glance {
  photoCount: number;
  /** The kind of each file that is not a photo. */
  otherFiles: readonly MediaKind[];
  /** Of the title and the text on one line, in Latin letters, up to `FULL_WIDTH`. */
  textWidth: number;
}

/** More than two lines of any list. */
export const FULL_WIDTH = 200;
/** Coarse, so that many memories share one record of their traits in the index. */
const WIDTH_STEP = 10;
const READ_CHARS = 2000;
const DOUBLE_WIDTH = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;

export function photosOf({ attachments }: { attachments: readonly Attachment[] }): Attachment[] {
  return attachments.filter((file) => mediaKindOf(file) === 'image');
}

function textWidthOf({ kind, author, title, text }: Memory): number {
  if (text.length > READ_CHARS) return FULL_WIDTH;
  const line = `${(kind === 'message' ? author : title) ?? ''} ${text.replace(FILE_LINK, '')}`.trim();
  const width = line.slice(0, FULL_WIDTH).replace(DOUBLE_WIDTH, 'xx').length;
  return Math.min(FULL_WIDTH, Math.ceil(width / WIDTH_STEP) * WIDTH_STEP);
}

export function glanceAt(memory: Memory): Glance {
  return {
    photoCount: photosOf(memory).length,
    otherFiles: memory.attachments.map(mediaKindOf).filter((kind) => kind !== 'image'),
    textWidth: textWidthOf(memory),
  };
}
