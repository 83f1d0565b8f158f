import { DiaryError } from '../../../base/errors.ts';
import { randomId } from '../../../diary/memory.ts';
import { nameOf, readImport } from '../../../formats/read-import.ts';
import type { InputFile, Reading, ReadOptions } from '../../../formats/types.ts';
import { giveWay } from '../../../store/db/write-queue.ts';
import { RECORD_VERSION } from '../../../store/record-schemas.ts';
import type { DiaryStore } from '../../../store/types.ts';
import type { Job, OpenDiary } from '../../host/context.ts';
import { createDigests, type Digests } from './digests.ts';
import { type ImportRecord, loadRecords, SAMPLE_FORMAT, saveRecord } from './past-imports.ts';
import { planImport, type Step } from './plan.ts';
import { describe, type ImportPreview, type Remarks, remarksOf } from './preview.ts';
import { undoImport } from './undo.ts';
import { writeSteps } from './write.ts';

const SAMPLE_NAME = 'Sample diary';

export interface ImportOptions extends ReadOptions {
  /** Brings back entries that an earlier import added and that have since been deleted for good. */
  revivesDeleted?: boolean;
}

export interface ImportOutcome {
  /** Null if there was nothing to do. */
  importId: string | null;
  added: number;
  changed: number;
  damaged: Remarks;
}

interface Prepared {
  reading: Reading;
  steps: Step[];
  digests: Digests;
  /** A new one, or that of the interrupted import of the same files. */
  record: ImportRecord;
  isResumed: boolean;
}

export async function previewImport(
  diary: DiaryStore,
  files: InputFile[],
  options: ImportOptions,
  job: Job,
): Promise<ImportPreview> {
  const { reading, steps, record, isResumed } = await prepare(
    diary,
    await read(files, options, job),
    nameOf(files),
  );
  return { ...describe(reading, steps), name: record.name, isResumed };
}

export async function runImport(
  open: OpenDiary,
  files: InputFile[],
  options: ImportOptions,
  job: Job,
): Promise<ImportOutcome> {
  const reading = await read(files, options, job);
  if (reading.question && !options.dayOrder) {
    throw new DiaryError(
      'bad-input',
      `Say first whether the dates in “${reading.question.where}” begin with the day or the month.`,
    );
  }
  return store(open, await prepare(open.diary, reading, nameOf(files)), options, job);
}

export async function importSample(open: OpenDiary, sample: Blob, job: Job): Promise<ImportOutcome> {
  const reading = await read([{ path: 'sample-diary.jsonl', blob: sample }], {}, job);
  reading.drafts = reading.drafts.map((draft) => ({ ...draft, format: SAMPLE_FORMAT, journal: SAMPLE_NAME }));
  return store(open, await prepare(open.diary, reading, SAMPLE_NAME), { revivesDeleted: true }, job);
}

function read(files: InputFile[], options: ReadOptions, job: Job): Promise<Reading> {
  const onProgress = (done: number): void => job.report({ label: 'Reading', done, total: null });
  onProgress(0);
  return readImport(files, options, { signal: job.signal, onProgress, giveWay });
}

async function prepare(diary: DiaryStore, reading: Reading, name: string): Promise<Prepared> {
  const [digests, records] = await Promise.all([createDigests(), loadRecords(diary)]);
  const steps = await planImport(reading, diary, records, digests);
  const isSample = reading.drafts[0]?.format === SAMPLE_FORMAT;
  const fingerprint = digests.of(
    isSample,
    steps.map(({ digest }) => digest),
  );
  const interrupted = records.find((record) => !record.isFinished && record.fingerprint === fingerprint);
  const record = interrupted ?? {
    version: RECORD_VERSION,
    id: randomId(),
    name,
    formats: reading.formats.map(({ label }) => label),
    startedAt: new Date().toISOString(),
    isFinished: false,
    isSample,
    fingerprint,
    added: 0,
    keys: [],
    attachmentIds: [],
    replaced: [],
  };
  return { reading, steps, digests, record, isResumed: interrupted !== undefined };
}

async function store(
  open: OpenDiary,
  prepared: Prepared,
  options: ImportOptions,
  job: Job,
): Promise<ImportOutcome> {
  const { record, digests, isResumed } = prepared;
  const steps = prepared.steps.filter(
    ({ fate }) => fate === 'new' || fate === 'changed' || (fate === 'deleted' && options.revivesDeleted),
  );
  const changed = steps.filter(({ target }) => target).length;
  const added = steps.length - changed;
  if (steps.length === 0 && !isResumed) return { importId: null, added, changed, damaged: remarksOf([]) };

  if (!isResumed) record.added = added;
  record.keys = [...new Set([...record.keys, ...steps.flatMap(({ keys }) => keys)])];
  try {
    const damaged = await writeSteps(steps, { diary: open.diary, job, digests, record });
    job.signal.throwIfAborted();
    await saveRecord(open.diary, { ...record, isFinished: true, attachmentIds: [] });
    return { importId: record.id, added, changed, damaged: remarksOf(damaged) };
  } catch (error) {
    job.report({ label: 'Taking the import back', done: 0, total: null });
    // Should this fail as well, the record stays, and the import is listed as interrupted.
    await undoImport(open, record).catch(() => undefined);
    throw error;
  }
}
