import type { UseQueryResult } from '@tanstack/react-query';
import type { LockState } from '../../engine/contract.ts';
import { engine } from '../bridge/engine.ts';
import { useEngineQuery } from '../bridge/queries.ts';

export const LOCK_STATE_KEY = 'lock-state';

export function useLockState(): UseQueryResult<LockState> {
  return useEngineQuery({ key: [LOCK_STATE_KEY], topics: ['lock'], load: () => engine.lock.lockState() });
}

/** Whether the diary has a passphrase. False until that is known, which it is inside the LockGate. */
export function useIsLockOn(): boolean {
  const { data } = useLockState();
  return data !== undefined && data !== 'off';
}
