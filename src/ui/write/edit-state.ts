import type { Attachment, Memory } from '../../diary/memory.ts';
import type { TypedFields } from './typed-fields.ts';

export interface WaitingFile {
  file: File;
  onStored?: (attachment: Attachment, file: File) => void;
  /** Why it could not be stored, or null while it waits its turn. */
  error: unknown;
}

/** Sound that the entry does not list yet. */
export interface RecordingState {
  /** False once the microphone is off, while the last of the sound is stored. */
  isLive: boolean;
  /** Why its latest sound could not be stored, or null. */
  error: unknown;
}

export interface EditState {
  memory: Memory;
  typed: TypedFields;
  /** Whether `memory` or `typed` has changed since it was last stored. */
  hasChanges: boolean;
  /** Why the last save failed, or null. */
  error: unknown;
  files: WaitingFile[];
  recording: RecordingState | null;
  /** What another tab has done with the entry. */
  removal: 'trashed' | 'deleted' | null;
  /** The entry that this one became a copy of, because it was changed elsewhere meanwhile. */
  copyOf: string | null;
}

interface Pending {
  /** What keeps it from being stored, or null while it is on its way. */
  error: unknown;
}

export type EditStatus = 'empty' | 'saving' | 'recording' | 'saved' | 'failed';

const DELETED = new Error('This entry was deleted for good somewhere else.');

/** Everything that is on screen and not on disk. */
export function pendingOf({ hasChanges, error, files, recording, removal }: EditState): Pending[] {
  const entry = hasChanges ? [{ error }] : removal === 'deleted' ? [{ error: DELETED }] : [];
  return [...entry, ...files, ...(recording ? [recording] : [])];
}

/** `empty` is a new entry with nothing to keep. */
export function statusOf(state: EditState): EditStatus {
  const pending = pendingOf(state);
  if (pending.some(({ error }) => error !== null)) return 'failed';
  if (pending.length > 0) return state.recording?.isLive ? 'recording' : 'saving';
  return state.memory.revision === 0 ? 'empty' : 'saved';
}
