import { oneAtATime } from '../../base/locks.ts';
import { type Attachment, isBlank, type Memory } from '../../diary/memory.ts';
import { mergeEdits } from '../../diary/merge-edits.ts';
import type { EngineApi } from '../../engine/contract.ts';
import { registerUnsaved } from '../bridge/unsaved.ts';
import { createSlot, type Slot } from '../kit/slot.ts';
import { type EditState, pendingOf, type WaitingFile } from './edit-state.ts';
import type { Microphone } from './recording/microphone.ts';
import { startTake, type Take } from './recording/take.ts';
import { type TypedFields, withTyped } from './typed-fields.ts';

/** A save follows the first unsaved key by this much, however long the typing goes on. */
export const SAVE_DELAY_MS = 400;

/** One stay in the editor. It saves itself, one save at a time, and never drops what it could not save. */
export interface EditSession {
  state: Slot<EditState>;
  diary: EngineApi['memories'];
  /** Makes locking and updating wait for this session. Returns the way to close it. */
  open: () => () => void;
  isOpen: () => boolean;
  edit: (fields: Partial<Memory>, typed?: TypedFields) => void;
  replace: (memory: Memory) => void;
  attach: (files: File[], onStored?: WaitingFile['onStored']) => void;
  /** Gives up on a file that could not be stored. */
  leaveOut: (file: File) => void;
  /** Stores what the microphone hears as it comes, and adds it to the entry when it ends. */
  record: (microphone: Microphone) => void;
  stopRecording: () => void;
  /** Gives up on the end of a recording that could not be stored, and keeps the rest. */
  cutRecordingShort: () => Promise<void>;
  /** Saves the changes now, without waiting for files. A failure goes into the state. */
  save: () => Promise<void>;
  /** Tries again whatever failed, and resolves once nothing but a live recording is pending. Rejects if anything is not safe. */
  retry: () => Promise<void>;
  /** Like `retry`, and ends a recording first. */
  flush: () => Promise<void>;
  /** Like `retry`, and stores again an entry that was deleted for good elsewhere. */
  keep: () => Promise<void>;
  /** Saves, and makes that state a version whatever follows. */
  markFinished: () => Promise<void>;
  /** Takes up what another tab has done. Changes of our own meet it when they are saved. */
  catchUp: () => Promise<void>;
}

export function createEditSession(initial: Memory, diary: EngineApi['memories']): EditSession {
  const state = createSlot<EditState>({
    memory: initial,
    typed: {},
    hasChanges: false,
    error: null,
    files: [],
    recording: null,
    removal: null,
    copyOf: null,
  });
  const patch = (fields: Partial<EditState>): void => state.set({ ...state.get(), ...fields });
  const [inSaveTurn, inUploadTurn] = [oneAtATime(), oneAtATime()];
  let stay = { base: initial, since: initial.revision };
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isOpen = false;
  let take: Take | undefined;

  function change(fields: Partial<EditState>): void {
    patch({ ...fields, hasChanges: true });
    timer ??= setTimeout(() => void save(), SAVE_DELAY_MS);
  }

  /** Goes on from a stored state. If the screen clashes with it, the next save makes a copy instead. */
  function rebase(from: Memory, stored: Memory, since: number): Memory {
    const { memory, hasClash } = mergeEdits(from, state.get().memory, stored);
    stay = { base: hasClash ? from : stored, since };
    const { id, revision, editedAt } = stored;
    return hasClash ? state.get().memory : { ...memory, id, revision, editedAt };
  }

  async function storeChanges(): Promise<void> {
    const { memory, typed, hasChanges, copyOf } = state.get();
    if (!hasChanges) return;
    if (memory.revision === 0 && isBlank(memory)) return patch({ hasChanges: false, error: null });
    const sent = withTyped(memory, typed);
    const { memory: stored, isConflictCopy } = await diary.save(sent, stay);
    const wasJoined = stored.revision > sent.revision + 1;
    patch({
      memory: rebase(sent, stored, isConflictCopy ? 0 : wasJoined ? stored.revision - 1 : stay.since),
      hasChanges: state.get().memory !== memory || state.get().typed !== typed,
      error: null,
      removal: null,
      copyOf: isConflictCopy ? sent.id : copyOf,
    });
  }

  function save(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    return inSaveTurn(() => storeChanges().catch((error: unknown) => patch({ error })));
  }

  async function readChanges(): Promise<void> {
    const { id, revision } = state.get().memory;
    if (revision === 0 || state.get().hasChanges) return;
    const found = await diary.find(id);
    if (state.get().hasChanges) return;
    const removal = !found ? 'deleted' : found.trashedAt === null ? null : 'trashed';
    if (found && found.memory.revision !== revision) {
      patch({ removal, memory: rebase(stay.base, found.memory, found.memory.revision) });
    } else if (removal !== state.get().removal) patch({ removal });
  }

  // A diary that cannot be read says nothing about the entry.
  const catchUp = (): Promise<void> => inSaveTurn(readChanges).catch(() => undefined);

  async function storeFiles(): Promise<void> {
    for (const waiting of state.get().files.filter(({ error }) => error === null)) {
      try {
        const attachment = await diary.addAttachment(waiting.file);
        const { memory, files } = state.get();
        change({
          memory: { ...memory, attachments: [...memory.attachments, attachment] },
          files: files.filter((other) => other !== waiting),
        });
        waiting.onStored?.(attachment, waiting.file);
        await save();
      } catch (error) {
        patch({ files: state.get().files.map((other) => (other === waiting ? { ...other, error } : other)) });
      }
    }
  }

  async function addRecording(attachment: Attachment): Promise<boolean> {
    const { memory } = state.get();
    change({ memory: { ...memory, attachments: [...memory.attachments, attachment] }, recording: null });
    await save();
    return state.get().error === null;
  }

  function record(microphone: Microphone): void {
    if (!isOpen || state.get().recording) return microphone.stop();
    take = startTake(microphone, diary, {
      entry: () => state.get().memory,
      onState: (recording) => patch({ recording }),
      onEnd: addRecording,
    });
  }

  async function retry(): Promise<void> {
    const awaited = (): number =>
      pendingOf(state.get()).length - Number(state.get().recording?.isLive ?? false);
    patch({
      files: state.get().files.map((file) => (file.error === null ? file : { ...file, error: null })),
    });
    do {
      await save();
      await take?.store();
      await inUploadTurn(storeFiles);
      await catchUp();
      const failed = pendingOf(state.get()).find(({ error }) => error !== null);
      if (failed) throw failed.error;
    } while (awaited() > 0);
  }

  function flush(): Promise<void> {
    take?.stop();
    return retry();
  }

  return {
    state,
    diary,
    save,
    retry,
    flush,
    record,
    stopRecording: () => take?.stop(),
    cutRecordingShort: async () => take?.cutShort(),
    catchUp,
    isOpen: () => isOpen,
    open() {
      isOpen = true;
      const unregister = registerUnsaved(flush);
      return () => {
        isOpen = false;
        unregister();
        take?.abandon();
      };
    },
    edit: (fields, typed) =>
      change({ memory: { ...state.get().memory, ...fields }, typed: { ...state.get().typed, ...typed } }),
    replace: (memory) => change({ memory }),
    attach(files, onStored) {
      patch({ files: [...state.get().files, ...files.map((file) => ({ file, onStored, error: null }))] });
      void inUploadTurn(storeFiles);
    },
    leaveOut: (file) => patch({ files: state.get().files.filter((waiting) => waiting.file !== file) }),
    async keep() {
      await catchUp();
      if (state.get().removal === 'deleted') change({});
      await retry();
    },
    async markFinished() {
      await save();
      stay = { ...stay, since: stay.base.revision };
    },
  };
}
