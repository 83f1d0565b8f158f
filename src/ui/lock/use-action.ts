import { type SyntheticEvent, useState } from 'react';
import { hasCode } from '../../base/errors.ts';

export interface Action {
  isBusy: boolean;
  /** Why the last run failed, unless it was cancelled. */
  error: unknown;
  /** Fits both `onSubmit` and `onClick`. */
  run: (event?: SyntheticEvent) => void;
}

/** Runs work for a form or a button, once at a time, and keeps its failure for display. */
export function useAction(work: () => Promise<unknown>): Action {
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<unknown>(null);

  function run(event?: SyntheticEvent): void {
    event?.preventDefault();
    if (isBusy) return;
    setBusy(true);
    setError(null);
    work()
      .catch((failure: unknown) => setError(hasCode(failure, 'cancelled') ? null : failure))
      .finally(() => setBusy(false));
  }

  return { isBusy, error, run };
}
