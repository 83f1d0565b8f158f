import { ask } from '../../pwa/messages.ts';

const PATIENCE = { ms: 5000, fallback: null };

let waiting: Promise<string | null> = Promise.resolve(null);

/** Takes over text shared to the app. An idle service worker is stopped within a minute, and an unlock can take longer. */
export function claimSharedText(): void {
  const worker = navigator.serviceWorker?.controller;
  if (worker && /\/write\/?$/.test(location.pathname)) waiting = ask(worker, 'take-shared-text', PATIENCE);
}

/** The text that another app shared to this one, given once. */
export function takeSharedText(): Promise<string | null> {
  const text = waiting;
  waiting = Promise.resolve(null);
  return text;
}
