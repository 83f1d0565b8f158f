import { engine } from '../bridge/engine.ts';

const KEY = 'whenabouts-left-at';

/**
 * Lets the engine tell a crash while the model was starting from a reload at the same moment. Only the page
 * hears `pagehide`, which a crash skips, and only localStorage can still be written by then.
 */
export function reportOrderlyExits(): void {
  try {
    engine.encoder.noteLastExit(Number(localStorage.getItem(KEY))).catch(() => {});
    addEventListener('pagehide', () => localStorage.setItem(KEY, String(Date.now())));
  } catch {
    // Without localStorage, every interrupted start counts as a crash.
  }
}
