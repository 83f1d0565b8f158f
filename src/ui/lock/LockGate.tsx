import { type ReactNode, useEffect, useRef, useState } from 'react';
import { engine } from '../bridge/engine.ts';
import { queryClient } from '../bridge/queries.ts';
import { saveUnsaved } from '../bridge/unsaved.ts';
import { forgetViews } from '../bridge/view-state.ts';
import { Deferred } from '../kit/Deferred.tsx';
import { lazyPart } from '../kit/lazy-part.ts';
import { Loading } from '../kit/States.tsx';
import { reloadWhenErased } from './erase.ts';
import styles from './lock.module.css';
import { LOCK_STATE_KEY, useLockState } from './use-lock-state.ts';

const LockScreen = lazyPart(async () => (await import('./LockScreen.tsx')).LockScreen);
const CannotOpenScreen = lazyPart(async () => (await import('./CannotOpenScreen.tsx')).CannotOpenScreen);
const Caretaker = lazyPart(async () => (await import('./Caretaker.tsx')).Caretaker);

/** `stranded` is a hidden app that holds text which could not be saved, and so must not be unmounted. */
type Presence = 'absent' | 'present' | 'stranded';

function forgetDiary(): void {
  forgetViews();
  queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== LOCK_STATE_KEY });
}

/** On locking, saves what is on screen before the key goes, and only then lets the app be unmounted. */
function usePresence(isOpen: boolean, isLocked: boolean): Presence {
  const [presence, setPresence] = useState<Presence>('absent');

  if (isOpen && presence !== 'present') setPresence('present');

  useEffect(() => {
    if (presence !== 'stranded') return;
    return () => {
      void queryClient.invalidateQueries();
      // The diary is open again. If this fails too, the editor says so.
      saveUnsaved().catch(() => undefined);
    };
  }, [presence]);

  useEffect(() => {
    if (!isLocked) return;
    let isCurrent = true;
    const settle = async (next: Presence): Promise<void> => {
      if (!isCurrent) return;
      setPresence(next);
      await engine.lock.finishLocking();
    };
    saveUnsaved()
      .then(
        () => settle('absent'),
        () => settle('stranded'),
      )
      .catch(console.error);
    return () => {
      isCurrent = false;
    };
  }, [isLocked]);

  useEffect(() => {
    if (isLocked && presence === 'absent') forgetDiary();
  }, [isLocked, presence]);

  return presence;
}

/** Shows the app only while the diary is unlocked. */
export function LockGate({ children }: { children: ReactNode }): ReactNode {
  const { data: state, error } = useLockState();
  const isOpen = state === 'off' || state === 'unlocked';
  const isLocked = state === 'closing' || state === 'locked';
  const presence = usePresence(isOpen, isLocked);
  const app = useRef<HTMLDivElement>(null);

  useEffect(reloadWhenErased, []);
  useEffect(() => {
    // A modal dialog keeps the lock screen from being used, even when it is hidden.
    if (isLocked) for (const dialog of app.current?.querySelectorAll('dialog') ?? []) dialog.close();
  }, [isLocked]);

  return (
    <>
      <div ref={app} className={isOpen ? styles.shown : styles.hidden} inert={!isOpen}>
        {presence !== 'absent' && children}
      </div>
      {/* A boundary each: one that waits for a script keeps its old content, which here holds the passphrase. */}
      <Deferred>{isOpen && <Caretaker />}</Deferred>
      <Deferred>{isLocked && <LockScreen hasUnsavedText={presence === 'stranded'} />}</Deferred>
      <Deferred>{state === undefined && error && <CannotOpenScreen error={error} />}</Deferred>
      {state === undefined && !error && (
        <div className={styles.gate}>
          <Loading>Opening your diary…</Loading>
        </div>
      )}
    </>
  );
}
