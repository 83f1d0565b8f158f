import * as v from 'valibot';
import { noteSchema } from '../diary/memory-schema.ts';

const text = v.string();
const texts = v.array(text);

export const linkedFolder = v.object({
  id: text,
  name: text,
  linkedAt: text,
  /** Until it has been read to the end once. Its notes then take over the entries that were imported from them. */
  isNew: v.boolean(),
  /** False where the browser gave its files, but no handle to look again. */
  hasAccess: v.boolean(),
  /** Why it is out of reach. With `elsewhere`, another browser has the handle. */
  problem: v.nullable(v.picklist(['permission', 'missing', 'elsewhere'])),
  noteCount: v.number(),
  dayOrder: v.optional(v.picklist(['day-first', 'month-first'])),
  question: v.nullable(
    v.object({
      where: text,
      examples: v.array(v.object({ written: text, dayFirst: text, monthFirst: text })),
    }),
  ),
  notebook: v.object({
    apps: v.array(
      v.object({ app: v.picklist(['obsidian', 'logseq']), root: text, dayTitle: v.optional(text) }),
    ),
    templates: texts,
    excluded: texts,
    nameFormats: v.array(v.object({ folder: text, format: text })),
  }),
  /** Of the files that `notebook` was read from, and of as much of it as changes how a note reads. */
  notebookStamp: text,
  notebookKey: text,
  /** Files that were read and gave no note, so that they are not read again until they change. */
  passed: v.array(v.object({ path: text, stamp: text, why: text, isFault: v.boolean() })),
  unreadable: v.object({ count: v.number(), shown: v.array(v.object({ where: text, why: text })) }),
  /** Files that went all at once. Their notes stay until the user has said what to do. */
  vanished: texts,
});

/** A copy of what the notes say of their files, as of a cursor. It can be deleted at any time. */
export const linkedLedger = v.object({
  cursor: text,
  lines: v.array(
    v.object({
      ...v.pick(noteSchema, ['folderId', 'path', 'stamp', 'hash', 'uses', 'aliases', 'links']).entries,
      id: text,
      sequence: v.number(),
      blockIds: texts,
    }),
  ),
});
