import { ask } from '../../pwa/messages.ts';
import { saveUnsaved } from '../bridge/unsaved.ts';
import { createSlot } from '../kit/slot.ts';

const UPDATE_CHECK_INTERVAL_MS = 3_600_000;
const UPDATE_PATIENCE = { ms: 30_000, fallback: false };
const INSTALL_TRIES = 6;
const TAKE_OVER_RETRY_MS = 1000;
/** Set before the reload that brings isolation, so that a browser that still denies it cannot loop. */
const RELOADED_KEY = 'whenabouts-reloaded-for-isolation';

export interface AppCopy {
  /** Whether the app's own files are kept on this device. */
  state: 'storing' | 'stored' | 'unsupported' | 'failed';
  /** `waiting` for consent; `taken` once another tab has agreed but this one could not save and reload. */
  update: 'waiting' | 'taken' | null;
}

export const appCopy = createSlot<AppCopy>({ state: 'storing', update: null });

let registration: ServiceWorkerRegistration | null = null;
let hasBeenUsed = false;
const failedInstalls = new Set<ServiceWorker>();

function note(change: Partial<AppCopy>): void {
  appCopy.set({ ...appCopy.get(), ...change });
}

function trySaving(): Promise<boolean> {
  return saveUnsaved().then(
    () => true,
    () => false,
  );
}

async function reloadOnceSaved(): Promise<boolean> {
  const isSaved = await trySaving();
  if (isSaved) location.reload();
  return isSaved;
}

/** On a host that sets no headers, only a page served by the service worker has threads and a policy in its workers. */
function shouldReloadForIsolation(): boolean {
  if (crossOriginIsolated || hasBeenUsed || sessionStorage.getItem(RELOADED_KEY)) return false;
  sessionStorage.setItem(RELOADED_KEY, '1');
  return true;
}

/** Firefox ends an install that takes over a minute. The next one keeps the files that had arrived. */
async function installAgain(failed: ServiceWorker): Promise<void> {
  if (failedInstalls.has(failed)) return;
  if (failedInstalls.add(failed).size >= INSTALL_TRIES) return note({ state: 'failed' });
  try {
    registration = await navigator.serviceWorker.register(failed.scriptURL);
    registration.addEventListener('updatefound', () => watchInstall(registration?.installing ?? null));
    watchInstall(registration.installing);
  } catch {
    note({ state: 'failed' });
  }
}

function watchInstall(worker: ServiceWorker | null): void {
  const check = (): void => {
    const isFirst = !registration?.active || registration.active === worker;
    if (worker?.state === 'installed' && !isFirst) note({ update: 'waiting' });
    if (worker?.state === 'redundant' && !registration?.active) void installAgain(worker);
  };
  worker?.addEventListener('statechange', check);
  check();
}

async function register(): Promise<void> {
  const workers = navigator.serviceWorker;
  let hasActiveVersion = workers.controller !== null;
  workers.addEventListener('message', (event) => {
    if (event.data === 'save') void trySaving().then((isSaved) => event.ports[0]?.postMessage(isSaved));
  });
  workers.startMessages();
  workers.addEventListener('controllerchange', () => {
    if (hasActiveVersion) {
      // The old version's files are gone, so this tab must not go on running it.
      void reloadOnceSaved().then((didReload) => didReload || note({ update: 'taken' }));
    } else if (shouldReloadForIsolation()) location.reload();
    else note({ state: 'stored' });
    hasActiveVersion = true;
  });

  // With the server stopped, a registration made earlier is all there is.
  const earlier = await workers.getRegistration(document.baseURI);
  if (earlier?.active && earlier.scope === document.baseURI) {
    hasActiveVersion = true;
    note({ state: 'stored' });
  }
  registration =
    appCopy.get().state === 'stored' && earlier
      ? earlier
      : await workers.register(new URL('sw.js', document.baseURI));
  registration.addEventListener('updatefound', () => watchInstall(registration?.installing ?? null));
  watchInstall(registration.installing ?? registration.waiting);
  setInterval(() => void checkForUpdate(), UPDATE_CHECK_INTERVAL_MS);
}

/** Keeps the app on the device and watches for new versions. Called once, as the page starts. */
export function startServiceWorker(): void {
  if (!import.meta.env.PROD || !('serviceWorker' in navigator)) return note({ state: 'unsupported' });
  for (const type of ['pointerdown', 'keydown', 'input', 'change', 'drop']) {
    addEventListener(type, () => (hasBeenUsed = true), { capture: true, once: true });
  }
  register().catch(() => note({ state: 'failed' }));
}

/** `found` means that it is being fetched; `appCopy` says when it is waiting. */
export async function checkForUpdate(): Promise<'found' | 'none' | 'unreachable'> {
  const checked = await registration?.update().then(
    () => registration,
    () => null,
  );
  if (!checked) return 'unreachable';
  return checked.installing || checked.waiting ? 'found' : 'none';
}

/**
 * A request that reaches the old version just as Chromium stops it starts it again, and the new one then waits
 * for minutes. Chromium tries again whenever a page or a worker is loaded.
 */
function urgeTakeOver(next: ServiceWorker): void {
  setTimeout(() => {
    if (next.state !== 'installed') return;
    new Worker(new URL('../../pwa/empty-worker.ts', import.meta.url), { type: 'module' });
    urgeTakeOver(next);
  }, TAKE_OVER_RETRY_MS);
}

/** Saves the text in every tab, and then has them all reload. False if some text could not be saved. */
export async function applyUpdate(): Promise<boolean> {
  const next = registration?.waiting;
  if (!next) return reloadOnceSaved();
  const isSaved = await ask(next, 'update', UPDATE_PATIENCE);
  if (isSaved) urgeTakeOver(next);
  return isSaved;
}
