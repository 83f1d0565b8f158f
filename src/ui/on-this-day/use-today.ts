import { useSyncExternalStore } from 'react';
import { localWallClock, type WallClock } from '../../diary/when.ts';

const CHECK_EVERY_MS = 60_000;

function subscribe(listener: () => void): () => void {
  const timer = setInterval(listener, CHECK_EVERY_MS);
  return () => clearInterval(timer);
}

/** `YYYY-MM-DD`. It moves on at midnight in a tab that stays open. */
export function useToday(): WallClock {
  return useSyncExternalStore(subscribe, () => localWallClock().slice(0, 10));
}
