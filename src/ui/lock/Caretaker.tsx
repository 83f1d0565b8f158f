import { type ReactNode, useEffect } from 'react';
import { RestoreHost } from '../backup/RestoreHost.tsx';
import { useUpkeep } from '../backup/use-upkeep.ts';
import { engine } from '../bridge/engine.ts';
import { useSettings } from '../bridge/use-settings.ts';
import { useRescans } from '../linked/use-rescans.ts';
import { useRecordingRescue } from '../write/recording/use-rescue.ts';
import { whenIdle } from './idle.ts';
import { useIsLockOn } from './use-lock-state.ts';

const MINUTE_MS = 60_000;

function useIdleLock(): void {
  const isLockOn = useIsLockOn();
  const minutes = useSettings().settings.idleLockMinutes;
  useEffect(() => {
    if (!isLockOn || minutes <= 0) return;
    return whenIdle(minutes * MINUTE_MS, () => void engine.lock.lock().catch(console.error));
  }, [isLockOn, minutes]);
}

/** What looks after an open diary, whichever screen is showing. */
export function Caretaker(): ReactNode {
  useIdleLock();
  useUpkeep();
  useRescans();
  useRecordingRescue();
  return <RestoreHost />;
}
