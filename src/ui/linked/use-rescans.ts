import { useEffect } from 'react';
import { hasCode } from '../../base/errors.ts';
import { engine, onEngineEvent } from '../bridge/engine.ts';
import { showError } from '../kit/toast.tsx';

/** Coming back to a tab fires both `focus` and `visibilitychange`. */
const SAME_RETURN_MS = 50;

/** Other failures, such as a lock that came first, are left to the next rescan. */
function rescan(isRoutine = false): void {
  engine.linked.rescan({ isRoutine }).catch((error: unknown) => {
    if (hasCode(error, 'storage-full') || hasCode(error, 'bad-input')) showError(error);
  });
}

/** Looks at the linked folders when the diary opens, and whenever the user comes back to it. */
export function useRescans(): void {
  useEffect(() => {
    let timer: number | undefined;
    function rescanSoon(): void {
      clearTimeout(timer);
      timer = window.setTimeout(rescan, SAME_RETURN_MS, true);
    }
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener('focus', rescanSoon, { signal });
    document.addEventListener('visibilitychange', () => document.hidden || rescanSoon(), { signal });
    // A new worker watches nothing yet, and a restore may have brought folders.
    const stop = onEngineEvent((event) => {
      if (event.type === 'restarted' || (event.type === 'changed' && event.topic === 'lock')) rescan();
    });
    rescan();
    return () => {
      listening.abort();
      stop();
      clearTimeout(timer);
    };
  }, []);
}
