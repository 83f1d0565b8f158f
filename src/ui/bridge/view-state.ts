import { useLocation, useMatch } from '@tanstack/react-router';
import { type SetStateAction, useCallback, useEffect, useState, useSyncExternalStore } from 'react';
import { createListeners } from '../../base/listeners.ts';
import { randomId } from '../../diary/memory.ts';
import { engine } from './engine.ts';

declare module '@tanstack/react-router' {
  interface HistoryState {
    /** From `createView`. */
    view?: string;
  }
}

const STORE_DELAY_MS = 200;

/** By view id and name. A key that holds undefined is known to have nothing stored. */
const states = new Map<string, unknown>();
const waiting = new Set<string>();
const { listen: subscribe, tell } = createListeners();
let timer: ReturnType<typeof setTimeout> | undefined;

function show(id: string, state: unknown): void {
  states.set(id, state);
  tell();
}

function storeWaiting(): void {
  clearTimeout(timer);
  // Failing to remember a view costs only its place after a reload.
  for (const id of waiting) engine.views.put(id, states.get(id)).catch(() => {});
  waiting.clear();
}

/** Waits for a pause, so that typing a query does not cost a write to disk for each key. */
function store(id: string, state: unknown): void {
  show(id, state);
  waiting.add(id);
  clearTimeout(timer);
  timer = setTimeout(storeWaiting, STORE_DELAY_MS);
}

addEventListener('beforeunload', storeWaiting);

async function load(id: string): Promise<void> {
  const state = await engine.views.get(id).catch(() => undefined);
  if (!states.has(id)) show(id, state);
}

function stateOr<T>(id: string, initial: T): T {
  const state = states.get(id) as T | undefined;
  return state === undefined ? initial : state;
}

/** Prepares another screen's state, by name: `navigate({ to, state: createView({ search }) })`. */
export function createView(initial: Record<string, unknown>): { view: string } {
  const view = randomId();
  for (const [name, state] of Object.entries(initial)) store(`${view}:${name}`, state);
  return { view };
}

/** Drops what is held in memory, when the diary is locked or erased. */
export function forgetViews(): void {
  waiting.clear();
  states.clear();
}

/** The history entry that this screen belongs to, which it keeps while the next screen is loading. */
function useViewId(): string {
  const screenPath = useMatch({ strict: false, select: (match) => match.pathname });
  const { pathname, state } = useLocation();
  const current = state.view ?? state.__TSR_key ?? 'first';
  const [own, setOwn] = useState(current);
  const isOwn = pathname.replace(/\/$/, '') === screenPath.replace(/\/$/, '');
  if (isOwn && own !== current) setOwn(current);
  return isOwn ? current : own;
}

/**
 * Like `useState`, for JSON that should survive Back and reload: a query, filters, the month on show.
 * It belongs to the history entry, and is kept in the diary so that it never reaches the browser's history.
 * `name` is stored in the clear. Give an `initial` that keeps its identity between renders.
 */
export function useViewState<T>(
  name: string,
  initial: T,
): [state: T, set: (state: SetStateAction<T>) => void, isLoaded: boolean] {
  const id = `${useViewId()}:${name}`;
  const state = useSyncExternalStore(subscribe, () => stateOr(id, initial));
  const isLoaded = useSyncExternalStore(subscribe, () => states.has(id));
  useEffect(() => {
    if (!isLoaded) void load(id);
  }, [id, isLoaded]);
  useEffect(() => storeWaiting, [id]);
  const set = useCallback(
    (next: SetStateAction<T>) => store(id, next instanceof Function ? next(stateOr(id, initial)) : next),
    [id, initial],
  );
  return [state, set, isLoaded];
}
