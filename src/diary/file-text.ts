import * as v from 'valibot';

/** What reads files: the app itself for a PDF's own text, and otherwise the pack of that name. */
export const FILE_READERS = ['pdf', 'pictures', 'speech'] as const;
export type FileReaderName = (typeof FILE_READERS)[number];

const partSchema = v.object({
  text: v.string(),
  /** The user's words, which are shown and searched in place of `text`. */
  correction: v.optional(v.string()),
  /** From 1. */
  page: v.optional(v.number()),
  /** In seconds. */
  start: v.optional(v.number()),
  end: v.optional(v.number()),
});

export const fileTextSchema = v.object({
  fileId: v.string(),
  by: v.picklist(FILE_READERS),
  /** In the file's order. A fault keeps those that were read before it. */
  parts: v.array(partSchema),
  state: v.picklist(['partial', 'done', 'failed']),
  /** Why it failed, or what a limit left unread, in words to show on the attachment. */
  note: v.nullable(v.string()),
  /** How far the reading has come, and the file's length, in pages or seconds. */
  reached: v.number(),
  extent: v.number(),
  /** Whatever else the reader needs to go on from there. */
  cursor: v.optional(v.unknown()),
  /** Starts since the last step, to tell a file that takes the tab down with it. */
  attempts: v.number(),
  modelId: v.optional(v.string()),
  language: v.optional(v.string()),
});

/** A page, a picture's writing, or a stretch of speech. */
export type TextPart = v.InferOutput<typeof partSchema>;
/** What one reader has made of one attachment. */
export type FileText = v.InferOutput<typeof fileTextSchema>;

export function unreadText(fileId: string, by: FileReaderName): FileText {
  return { fileId, by, parts: [], state: 'partial', note: null, reached: 0, extent: 0, attempts: 0 };
}

export function wordsOfPart({ text, correction }: TextPart): string {
  return correction ?? text;
}

/** The lines of a printed paragraph as running text, with each word that was broken at a line's end made whole. */
export function joinLines(lines: string[]): string {
  return lines
    .join('\n')
    .replace(/(?<=\p{L}\p{Ll})[-\u00ad\u2010]\n(?=\p{Ll})/gu, '')
    .replaceAll('\n', ' ');
}
