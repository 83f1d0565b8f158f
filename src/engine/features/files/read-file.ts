import { DiaryError, type ErrorCode, hasCode, messageOf } from '../../../base/errors.ts';
import { type FileText, unreadText } from '../../../diary/file-text.ts';
import type { Attachment } from '../../../diary/memory.ts';
import type { DiaryStore } from '../../../store/types.ts';
import type { FileJob, FileReader, Step } from './file-reader.ts';

/** The most reading that closing the tab can waste, beyond one step. Each save has the entry indexed again. */
const SAVE_INTERVAL_MS = 5000;
/** A file that was begun this often without a step being stored probably ends the tab or the pack's worker. */
const MAX_ATTEMPTS = 4;
const FILES_OWN_FAULTS: ErrorCode[] = ['bad-input', 'damaged', 'not-found'];

export interface ReadPorts extends Pick<FileJob, 'models' | 'signal'> {
  diary: DiaryStore;
  /** Awaited after each step. False stops the reading, to go on from there later. */
  mayGoOn(step: Step): Promise<boolean>;
}

/** Reads a file from where its reader left off. Returns false if it was stopped, and throws what is not the file's fault. */
export async function readFile(reader: FileReader, file: Attachment, ports: ReadPorts): Promise<boolean> {
  const { diary, models, signal } = ports;
  const texts = await diary.fileTexts.of([file.id]);
  const unread = unreadText(file.id, reader.name);
  const soFar = texts.find(({ by }) => by === reader.name) ?? unread;
  if (soFar.state !== 'partial') return true;
  let unsaved: Partial<Step> = {};
  let savedAt = Date.now();

  /** Resolves to null once the file is gone. */
  function save(change: Partial<FileText>): Promise<FileText | null> {
    const { parts = [], ...position } = unsaved;
    unsaved = {};
    savedAt = Date.now();
    return diary.fileTexts.update(
      file.id,
      reader.name,
      // The user may be correcting the earlier parts meanwhile.
      (current = unread) =>
        current.state === 'partial'
          ? { ...current, ...position, attempts: 0, ...change, parts: [...current.parts, ...parts] }
          : current,
      { changesWords: parts.length > 0 },
    );
  }

  if (soFar.attempts >= MAX_ATTEMPTS) {
    await save({
      state: 'failed',
      note: 'Reading it was cut short several times. It may need too much memory.',
    });
    return true;
  }
  if (!(await save({ attempts: soFar.attempts + 1 }))) return true;
  try {
    const content = await diary.attachments.open(file.id);
    const others = texts.filter((text) => text !== soFar);
    for await (const step of reader.read({ file, content, soFar, others, models, signal })) {
      unsaved = { ...unsaved, ...step, parts: [...(unsaved.parts ?? []), ...step.parts] };
      if (!(await ports.mayGoOn(step))) return (await save({})) === null;
      if (Date.now() - savedAt >= SAVE_INTERVAL_MS && (await save({}))?.state !== 'partial') return true;
    }
  } catch (error) {
    if (signal.aborted || (error instanceof DiaryError && !FILES_OWN_FAULTS.includes(error.code))) {
      // Only a lost worker counts against the file.
      if (unsaved.parts || !hasCode(error, 'model-unavailable')) await save({});
      throw error;
    }
    await save({ state: 'failed', note: messageOf(error) });
    return true;
  }
  await save({ state: 'done', cursor: undefined });
  return true;
}
