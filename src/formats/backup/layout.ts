import * as v from 'valibot';
import type { IndexTable } from '../../diary/index-storage.ts';

/** In version 2 a memory may have `markup` and `note`, and files their texts. Version 1 is read as it stands. */
export const BACKUP_VERSION = 2;
export const FORMAT_NAME = 'whenabouts-backup';

export const MANIFEST_PATH = 'whenabouts-backup.json';
export const README_PATH = 'README.txt';
export const ENTRIES_PATH = 'entries.jsonl';
export const RECORDS_PATH = 'records.jsonl';
export const FILE_TEXTS_PATH = 'file-texts.jsonl';
export const INDEX_PATH = 'index.bin';
export const CONTENTS_PATH = 'contents.json';

/** Every version keeps these two fields, so that any release can say which one a file needs. */
export const stampSchema = v.object({
  format: v.literal(FORMAT_NAME),
  version: v.pipe(v.number(), v.minValue(1)),
});

export const manifestSchema = v.object({
  ...stampSchema.entries,
  id: v.string(),
  createdAt: v.pipe(v.string(), v.isoTimestamp()),
  /** Null in a plain backup. */
  keyring: v.nullable(v.looseObject({})),
});

/** The one file that is never encrypted, beside the README. */
export type Manifest = v.InferOutput<typeof manifestSchema>;

export const contentsSchema = v.object({
  secret: v.pipe(v.string(), v.nonEmpty(), v.base64()),
  cursor: v.string(),
  /** Trashed ones included. */
  entryCount: v.number(),
  trashedCount: v.number(),
  recordCount: v.number(),
  fileTextCount: v.optional(v.number()),
  hasIndex: v.boolean(),
  attachments: v.array(
    v.object({ id: v.string(), name: v.string(), mediaType: v.string(), size: v.number(), path: v.string() }),
  ),
});

/** Written last. It lists what the backup must hold, so that nothing can go missing unnoticed. */
export type Contents = v.InferOutput<typeof contentsSchema>;

export type IndexValue = [table: IndexTable, key: string, value: Uint8Array];

export const README = `This is a backup of a Whenabouts diary. To use it, open Whenabouts and choose "Restore a backup".

  ${MANIFEST_PATH}  the version of the format
  ${ENTRIES_PATH}           an entry on each line, with its earlier versions
  ${RECORDS_PATH}           settings, approved facts and the like
  attachments/            photos and other files
  ${FILE_TEXTS_PATH}        transcripts with their corrections, and other text read from those files
  ${INDEX_PATH}               the search index, if it was included
  ${CONTENTS_PATH}           what this backup holds, and the name of each attachment

If the files end in .enc, they are encrypted. With the passphrase or the recovery key, this gives a plain copy:

  whenabouts decrypt THIS-FILE.zip PLAIN-COPY.zip
`;
