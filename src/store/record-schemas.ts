import * as v from 'valibot';
import type { Fact, NameEdit } from '../diary/facts.ts';
import { sourceSchema } from '../diary/memory-schema.ts';
import type { Settings } from '../diary/settings.ts';
import type { StoredRecord } from '../diary/stored-forms.ts';
import { linkedFolder, linkedLedger } from './linked-schemas.ts';

// Whatever a release has written must go on passing: a field that is added later is optional.

/** Of the records that carry a version. */
export const RECORD_VERSION = 1;

const text = v.string();
const texts = v.array(text);

const fact: v.GenericSchema<Fact> = v.variant('kind', [
  v.object({ kind: v.picklist(['alias', 'relation']), phrase: text, means: text }),
  v.object({ kind: v.literal('period'), phrase: text, from: text, to: text }),
]);

const approvedFact = v.object({
  fact,
  origin: v.picklist(['typed', 'proposal', 'question']),
  /** ISO instant of the approval or the latest review. Entries written after it can contradict the fact. */
  approvedAt: text,
  evidence: v.array(v.object({ memoryId: text, checksum: v.number() })),
  /** True when an entry that it rested on has been deleted for good since then. */
  hasLostSource: v.boolean(),
});

/** A proposal that was rejected or a question that was skipped, kept under a digest of what it said. */
const refusal = v.object({
  refusedAt: text,
  /** For two names that are not one person, the `factKey` that would have joined them. */
  keptApart: v.optional(text),
});

const privateTest = v.object({
  query: text,
  memoryId: text,
  /** "Last week" must go on meaning the week that it meant then. */
  askedAt: text,
  /** The chips that were removed. */
  dismissed: texts,
});

const gap = v.object({
  query: text,
  phrase: text,
  kind: v.picklist(['alias', 'relation', 'period']),
  why: v.picklist(['unknown-relation', 'unknown-word', 'nothing-found']),
});

const logEvent = v.variant('type', [
  v.object({
    type: v.literal('search'),
    query: text,
    /** The ids of the memories in the results, and in the answer. */
    shown: texts,
    cited: texts,
    confident: v.boolean(),
    gap: v.nullable(gap),
  }),
  v.object({ type: v.picklist(['approved', 'edited', 'kept', 'withdrawn', 'rejected']), fact }),
]);

/** Written before an import stores anything, so that even one cut short by a crash can be undone. */
const pastImport = v.object({
  version: v.number(),
  id: text,
  name: text,
  formats: texts,
  startedAt: text,
  isFinished: v.boolean(),
  /** Says of an unfinished one that it was finished once, and that undoing it has begun. */
  isUndoing: v.optional(v.boolean()),
  isSample: v.boolean(),
  /** Of all that the files held, to know them again when they are offered to finish the import. */
  fingerprint: text,
  added: v.number(),
  /** Digests of what it brought in. They tell an entry that was deleted here from a new one. */
  keys: texts,
  /** Until it is finished: files that may be stored without an entry that holds them. */
  attachmentIds: texts,
  /** What updates replaced. The words are in each entry's history, so that deleting the entry deletes them too. */
  replaced: v.array(v.object({ id: text, revision: v.number(), source: sourceSchema, starred: v.boolean() })),
});

const settings: v.GenericSchema<Partial<Settings>> = v.partial(
  v.object({
    theme: v.picklist(['system', 'light', 'dark']),
    hemisphere: v.picklist(['north', 'south', 'auto']),
    isIndexingPaused: v.boolean(),
    idleLockMinutes: v.number(),
    log: v.picklist(['unasked', 'on', 'off']),
    keptOut: v.object({
      entries: texts,
      people: texts,
      periods: v.array(v.object({ from: text, to: text })),
    }),
  }),
);

const nameEdit: v.GenericSchema<NameEdit> = v.object({
  kind: v.picklist(['person', 'place']),
  name: text,
  renamedTo: v.nullable(text),
});

/** One that no entry lists yet, under its file's id, with what is needed to make the entry if that was never saved. */
const recording = v.object({ fileId: text, memoryId: text, when: v.nullable(text), journal: text });

function versioned<T>(value: v.GenericSchema<T>): v.GenericSchema<{ version: number; value: T }> {
  return v.object({ version: v.number(), value });
}

/** By the names that are stored, in diaries and backups, and so cannot change. */
const SCHEMAS = {
  settings,
  views: v.object({ state: v.optional(v.unknown()), savedAt: v.number() }),
  imports: pastImport,
  'linked-folders': linkedFolder,
  'linked-ledger': linkedLedger,
  facts: versioned(approvedFact),
  /** Refusals. Proposals themselves are worked out from the entries. */
  proposals: versioned(refusal),
  'name-edits': nameEdit,
  recordings: recording,
  tests: versioned(privateTest),
  log: versioned(v.intersect([logEvent, v.object({ at: text })])),
};

export type CollectionName = keyof typeof SCHEMAS;
export type RecordIn<Name extends CollectionName> = v.InferOutput<(typeof SCHEMAS)[Name]>;
export type LogEvent = v.InferOutput<typeof logEvent>;

const newer = v.object({ version: v.pipe(v.number(), v.gtValue(RECORD_VERSION)) });

export const isFromNewerRelease = ({ value }: StoredRecord): boolean => v.is(newer, value);

/** The shape of a newer release's record, or of one in a collection that is not known here, is not judged. */
export function isWellFormed(record: StoredRecord): boolean {
  if (!Object.hasOwn(SCHEMAS, record.collection) || isFromNewerRelease(record)) return true;
  return v.is(SCHEMAS[record.collection as CollectionName], record.value);
}
