import * as v from 'valibot';
import { DiaryError } from '../base/errors.ts';
import { isRecord, type Json, type Memory } from './memory.ts';
import { isWallClock } from './when.ts';

const degrees = (limit: number): v.GenericSchema<number | undefined> =>
  v.optional(v.pipe(v.number(), v.minValue(-limit), v.maxValue(limit)));

export const sourceSchema = v.object({
  format: v.string(),
  id: v.string(),
  importId: v.string(),
  digest: v.string(),
});

export const noteSchema = v.object({
  folderId: v.nullable(v.string()),
  path: v.string(),
  fileDay: v.pipe(v.string(), v.check(isWallClock, 'it is not a real date')),
  aliases: v.array(v.string()),
  links: v.array(v.string()),
  blocks: v.record(v.string(), v.string()),
  address: v.nullable(v.pipe(v.string(), v.regex(/^(?:obsidian|logseq):\/\//))),
  stamp: v.string(),
  hash: v.string(),
  uses: v.array(v.string()),
  fileTags: v.array(v.string()),
});

const memorySchema: v.GenericSchema<Memory> = v.object({
  id: v.pipe(v.string(), v.nonEmpty()),
  text: v.string(),
  markup: v.optional(v.literal('plain')),
  title: v.nullable(v.string()),
  when: v.nullable(v.pipe(v.string(), v.check(isWallClock, 'it is not a real date'))),
  createdAt: v.string(),
  editedAt: v.string(),
  journal: v.string(),
  kind: v.picklist(['entry', 'message']),
  sequence: v.number(),
  place: v.nullable(v.object({ name: v.string(), latitude: degrees(90), longitude: degrees(180) })),
  author: v.nullable(v.string()),
  people: v.array(v.string()),
  tags: v.array(v.string()),
  starred: v.boolean(),
  attachments: v.array(
    v.object({ id: v.string(), name: v.string(), mediaType: v.string(), size: v.number() }),
  ),
  source: v.nullable(sourceSchema),
  note: v.optional(noteSchema),
  // v.record would drop keys such as "constructor", and an import's own fields must all be kept.
  extra: v.custom<Record<string, Json>>(isRecord),
  revision: v.number(),
});

/** Checks a value from outside; the error names the field that is wrong. */
export function parseMemory(value: unknown): Memory {
  const result = v.safeParse(memorySchema, value);
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new DiaryError(
    'bad-input',
    `The entry’s “${v.getDotPath(issue) ?? 'record'}” is wrong: ${issue.message}.`,
  );
}
