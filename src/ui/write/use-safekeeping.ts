import { useBlocker } from '@tanstack/react-router';
import { useEffect, useEffectEvent, useRef } from 'react';
import { engine } from '../bridge/engine.ts';
import { registerUnsaved } from '../bridge/unsaved.ts';
import { useMemory } from '../entry/use-memory.ts';
import { confirm } from '../kit/confirm.tsx';
import { useSlot } from '../kit/slot.ts';
import { showError } from '../kit/toast.tsx';
import { type Draft, isBlank } from './draft.ts';

async function mayLeave(draft: Draft): Promise<boolean> {
  try {
    await draft.flush();
    return true;
  } catch {
    return confirm({
      title: 'Leave without saving?',
      message: 'Your latest changes could not be saved. Stay to copy the text or to try again.',
      action: 'Leave and lose them',
      isDestructive: true,
    });
  }
}

interface Safekeeping {
  isNew: boolean;
  /** Hears the id that the entry is stored under, which a first save or a conflict changes. */
  onStored: (id: string) => void;
}

/** Saves a draft before anything can take it off the screen, and keeps it in step with other tabs. */
export function useSafekeeping(draft: Draft, { isNew, onStored }: Safekeeping): void {
  const { memory, status } = useSlot(draft.state);
  const isLeaving = useRef(false);

  useBlocker({
    enableBeforeUnload: () => ['saving', 'failed'].includes(draft.state.get().status),
    async shouldBlockFn({ current, next }) {
      if (current.pathname === next.pathname) return false;
      // A first save on the way out must not pull the address back to the editor.
      isLeaving.current = true;
      isLeaving.current = await mayLeave(draft);
      const left = draft.state.get().memory;
      const isAbandoned = isLeaving.current && isNew && left.revision > 0 && isBlank(left);
      if (isAbandoned) await engine.memories.trash([left.id]).catch(showError);
      return !isLeaving.current;
    },
  });

  useEffect(() => {
    const save = (): void => void draft.flush();
    const unregister = registerUnsaved(draft.flush);
    document.addEventListener('visibilitychange', save);
    addEventListener('beforeunload', save);
    return () => {
      unregister();
      document.removeEventListener('visibilitychange', save);
      removeEventListener('beforeunload', save);
    };
  }, [draft]);

  const storedId = memory.revision > 0 ? memory.id : null;
  const announce = useEffectEvent(onStored);
  useEffect(() => {
    if (storedId !== null && !isLeaving.current) announce(storedId);
  }, [storedId]);

  const stored = useMemory(memory.id).data;
  useEffect(() => {
    if (stored && status === 'saved') draft.catchUp(stored);
  }, [draft, stored, status]);
}
