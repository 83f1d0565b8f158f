import { useEffect } from 'react';
import { engine } from '../../bridge/engine.ts';
import { useEngineCall } from '../../bridge/queries.ts';
import { showToast } from '../../kit/toast.tsx';
import { takeLock } from './take-lock.ts';

async function rescue(fileId: string): Promise<void> {
  const isAdded = await engine.memories.rescueRecording(fileId);
  if (isAdded) showToast('A recording was interrupted. What it had stored is now in its entry.');
}

/** Waits behind each recording that is under way in any tab, and finishes one whose editor has gone. */
export function useRecordingRescue(): void {
  const { data: fileIds } = useEngineCall('memories', 'unfinishedRecordings', [], { topics: ['recordings'] });
  useEffect(() => {
    const stopping = new AbortController();
    const { signal } = stopping;
    for (const fileId of fileIds ?? []) {
      // After a failure the note stays, for the next time that the diary is opened.
      navigator.locks
        .request(takeLock(fileId), { signal }, () => rescue(fileId))
        .catch((error: unknown) => signal.aborted || console.error(error));
    }
    return () => stopping.abort();
  }, [fileIds]);
}
