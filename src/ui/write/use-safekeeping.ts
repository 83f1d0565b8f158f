import { useBlocker, useNavigate, useRouter } from '@tanstack/react-router';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { isBlank, type Memory } from '../../diary/memory.ts';
import { onEngineEvent } from '../bridge/engine.ts';
import { confirm } from '../kit/confirm.tsx';
import { useSlot } from '../kit/slot.ts';
import { showError, showToast } from '../kit/toast.tsx';
import type { EditSession } from './edit-session.ts';
import { pendingOf } from './edit-state.ts';
import { trashIfEmptied } from './steps.ts';

async function mayLeave(session: EditSession): Promise<boolean> {
  try {
    await session.flush();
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

async function tidyUp(session: EditSession, initial: Memory): Promise<void> {
  const isTrashed = await trashIfEmptied(session, initial);
  if (isTrashed && !isBlank(initial)) {
    showToast('The entry was empty, so it is in the trash with its earlier versions.');
  } else if (session.state.get().copyOf !== null) {
    showToast('That entry was changed somewhere else too, so yours is kept beside it.');
  }
}

interface Safekeeping {
  initial: Memory;
  /** Hears the id that the entry is stored under, which a first save or a conflict changes. */
  onStored: (id: string) => void;
}

interface Finishing {
  /** Opens the entry once nothing is pending. */
  finish: () => void;
  isFinishing: boolean;
}

/** Stores all that is pending before anything can take a session off the screen, and keeps it in step with other tabs. */
export function useSafekeeping(session: EditSession, { initial, onStored }: Safekeeping): Finishing {
  const { memory } = useSlot(session.state);
  const navigate = useNavigate();
  const { history } = useRouter();
  const isLeaving = useRef(false);
  const [isFinishing, setFinishing] = useState(false);

  useBlocker({
    enableBeforeUnload: () => pendingOf(session.state.get()).length > 0,
    async shouldBlockFn({ current, next }) {
      if (current.pathname === next.pathname) return false;
      // A first save on the way out must not pull the address back to the editor.
      isLeaving.current = true;
      isLeaving.current = await mayLeave(session);
      if (isLeaving.current) await tidyUp(session, initial).catch(showError);
      else setFinishing(false);
      return !isLeaving.current;
    },
  });

  useEffect(() => {
    const save = (): void => void session.save();
    const close = session.open();
    const stopListening = onEngineEvent((event) => {
      if (event.type === 'restarted' || (event.type === 'changed' && event.topic === 'memories'))
        void session.catchUp();
    });
    void session.catchUp();
    document.addEventListener('visibilitychange', save);
    addEventListener('beforeunload', save);
    return () => {
      close();
      stopListening();
      document.removeEventListener('visibilitychange', save);
      removeEventListener('beforeunload', save);
    };
  }, [session]);

  const storedId = memory.revision > 0 ? memory.id : null;
  const announce = useEffectEvent(onStored);
  useEffect(() => {
    if (storedId !== null && !isLeaving.current) announce(storedId);
  }, [storedId]);

  function openEntry(): void {
    if (isLeaving.current || !session.isOpen()) return;
    isLeaving.current = true;
    const saved = session.state.get().memory;
    const { editedFrom } = history.location.state;
    if (isBlank(saved)) void navigate({ to: '/', replace: true });
    // Putting the entry in the editor's place would leave it in the history twice.
    else if (editedFrom === saved.id && history.canGoBack()) history.back();
    else void navigate({ to: '/entry/$id', params: { id: saved.id }, replace: true });
  }

  function finish(): void {
    setFinishing(true);
    session.stopRecording();
    // A failure is already on show, and keeps the editor open.
    session.keep().then(openEntry, () => setFinishing(false));
  }

  return { finish, isFinishing };
}
