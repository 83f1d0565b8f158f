import { useCallback, useState } from 'react';
import { randomId } from '../../diary/memory.ts';
import type { JobProgress } from '../../engine/contract.ts';
import { engine, onEngineEvent } from './engine.ts';

export interface JobHandle {
  isRunning: boolean;
  /** Null until the job's first report. */
  progress: JobProgress | null;
  /** Calls the engine with a new job id, and follows that job until the call settles. */
  run: <T>(start: (jobId: string) => Promise<T>) => Promise<T>;
  /** The running call then rejects with the code `cancelled`. */
  cancel: () => void;
}

export function useJob(): JobHandle {
  const [job, setJob] = useState<{ id: string; progress: JobProgress | null } | null>(null);

  const run = useCallback(async <T>(start: (jobId: string) => Promise<T>): Promise<T> => {
    const id = randomId();
    setJob({ id, progress: null });
    const stopListening = onEngineEvent((event) => {
      if (event.type === 'job' && event.progress.jobId === id) setJob({ id, progress: event.progress });
    });
    try {
      return await start(id);
    } finally {
      stopListening();
      setJob((current) => (current?.id === id ? null : current));
    }
  }, []);

  function cancel(): void {
    if (job) void engine.jobs.cancel(job.id);
  }

  return { isRunning: job !== null, progress: job?.progress ?? null, run, cancel };
}
