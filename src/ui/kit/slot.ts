import { useSyncExternalStore } from 'react';
import { createListeners } from '../../base/listeners.ts';

export interface Slot<T> {
  get: () => T;
  set: (value: T) => void;
  subscribe: (listener: () => void) => () => void;
}

/** One value that code outside React can set and components can watch. */
export function createSlot<T>(initial: T): Slot<T> {
  let current = initial;
  const { listen: subscribe, tell } = createListeners();
  return {
    get: () => current,
    set(value) {
      current = value;
      tell();
    },
    subscribe,
  };
}

export function useSlot<T>(slot: Slot<T>): T {
  return useSyncExternalStore(slot.subscribe, slot.get);
}
