import { useLocation, useMatch } from '@tanstack/react-router';
import { useCallback, useEffect, useState, useSyncExternalStore } from 'react';
import { randomId } from '../../memory/memory.ts';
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
const timers = new Map<string, ReturnType<typeof setTimeout>>();
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function show(id: string, state: unknown): void {
  states.set(id, state);
  for (const listener of listeners) listener();
}

function store(id: string, state: unknown): void {
  show(id, state);
  clearTimeout(timers.get(id));
  const put = (): void => {
    timers.delete(id);
    // Failing to remember a view costs only its place after a reload.
    engine.views.put(id, state).catch(() => {});
  };
  timers.set(id, setTimeout(put, STORE_DELAY_MS));
}

async function load(id: string): Promise<void> {
  const state = await engine.views.get(id).catch(() => undefined);
  if (!states.has(id)) show(id, state);
}

/** Prepares another screen's state, by name: `navigate({ to, state: createView({ search }) })`. */
export function createView(initial: Record<string, unknown>): { view: string } {
  const view = randomId();
  for (const [name, state] of Object.entries(initial)) store(`${view}:${name}`, state);
  return { view };
}

/** Drops what is held in memory, when the diary is locked or erased. */
export function forgetViews(): void {
  for (const timer of timers.values()) clearTimeout(timer);
  timers.clear();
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
): [state: T, set: (state: T) => void, isLoaded: boolean] {
  const id = `${useViewId()}:${name}`;
  const state = useSyncExternalStore(subscribe, () => states.get(id)) as T | undefined;
  const isLoaded = useSyncExternalStore(subscribe, () => states.has(id));
  useEffect(() => {
    if (!isLoaded) void load(id);
  }, [id, isLoaded]);
  const set = useCallback((next: T) => store(id, next), [id]);
  return [state === undefined ? initial : state, set, isLoaded];
}
