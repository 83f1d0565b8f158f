import type { Memory } from '../../memory/memory.ts';
import type { SaveOutcome } from '../../store/types.ts';
import { createSlot, type Slot } from '../kit/slot.ts';

/** A save follows the first unsaved key by this much, however long the typing goes on. */
export const SAVE_DELAY_MS = 400;

export interface DraftState {
  memory: Memory;
  /** `saved` only while everything on screen is on disk; `empty` is a new entry with nothing to keep. */
  status: 'empty' | 'saving' | 'saved' | 'failed';
  error: unknown;
  /** The entry that this one became a copy of, because it was changed elsewhere meanwhile. */
  copyOf: string | null;
}

/** An entry being edited. It saves itself, one save at a time, and never drops text that it could not save. */
export interface Draft {
  state: Slot<DraftState>;
  edit: (fields: Partial<Memory>) => void;
  /** Saves now. Rejects if the text is not safe. */
  flush: () => Promise<void>;
  /** Takes up a later revision from another tab, unless there is an edit of our own to keep. */
  catchUp: (stored: Memory) => void;
}

export function isBlank({ text, title, attachments }: Memory): boolean {
  return text.trim() === '' && !title?.trim() && attachments.length === 0;
}

export function createDraft(initial: Memory, save: (memory: Memory) => Promise<SaveOutcome>): Draft {
  const state = createSlot<DraftState>({
    memory: initial,
    status: initial.revision === 0 ? 'empty' : 'saved',
    error: null,
    copyOf: null,
  });
  const patch = (fields: Partial<DraftState>): void => state.set({ ...state.get(), ...fields });
  let timer: ReturnType<typeof setTimeout> | undefined;
  let queue = Promise.resolve();

  async function store(): Promise<void> {
    const { memory: sent, status, copyOf } = state.get();
    if (status === 'saved' || status === 'empty') return;
    if (sent.revision === 0 && isBlank(sent)) return patch({ status: 'empty', error: null });
    try {
      const { memory: stored, isConflictCopy } = await save(sent);
      const latest = state.get().memory;
      const { id, revision, source } = stored;
      patch({
        memory: latest === sent ? stored : { ...latest, id, revision, source },
        status: latest === sent ? 'saved' : 'saving',
        error: null,
        copyOf: isConflictCopy ? sent.id : copyOf,
      });
    } catch (error) {
      patch({ status: 'failed', error });
      throw error;
    }
  }

  function flush(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    const attempt = queue.then(store);
    // The failure is in the state, and must not fail the saves after it.
    queue = attempt.catch(() => {});
    return attempt;
  }

  function edit(fields: Partial<Memory>): void {
    const { memory, status } = state.get();
    patch({ memory: { ...memory, ...fields }, status: status === 'failed' ? 'failed' : 'saving' });
    timer ??= setTimeout(() => void flush(), SAVE_DELAY_MS);
  }

  function catchUp(stored: Memory): void {
    const { memory, status } = state.get();
    if (status === 'saved' && stored.id === memory.id && stored.revision > memory.revision)
      patch({ memory: stored });
  }

  return { state, edit, flush, catchUp };
}
