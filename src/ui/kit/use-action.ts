import { useMutation, useQueryClient } from '@tanstack/react-query';
import { type SyntheticEvent, useId } from 'react';
import { hasCode } from '../../base/errors.ts';

export interface Action {
  isBusy: boolean;
  /** Why the last run failed, unless it was cancelled. */
  error: unknown;
  /** Fits both `onSubmit` and `onClick`. */
  run: (event?: SyntheticEvent) => void;
}

/** A mutation for a form or a button, which runs once at a time. */
export function useAction(work: () => Promise<unknown>): Action {
  const client = useQueryClient();
  const mutationKey = [useId()];
  // The work may hold a passphrase, which must not stay in the cache once its form has gone.
  const { isPending, error, mutate } = useMutation({ mutationKey, mutationFn: () => work(), gcTime: 0 });

  function run(event?: SyntheticEvent): void {
    event?.preventDefault();
    // `isPending` lags by a render.
    if (client.isMutating({ mutationKey }) === 0) mutate();
  }

  return { isBusy: isPending, error: hasCode(error, 'cancelled') ? null : error, run };
}
