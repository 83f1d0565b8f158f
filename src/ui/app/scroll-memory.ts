import type { AnyRouter } from '@tanstack/react-router';
import { recall, remember } from '../kit/web-storage.ts';

const USER_TAKES_OVER = ['wheel', 'touchmove', 'keydown', 'pointerdown'];

/** Once the offset is reached, late parts above it get this long to push it about. */
const SETTLE_MS = 5000;

/** Holds the window at an offset while the screen fills in, until the user moves or `stop` is aborted. */
function holdAt(top: number, stop: AbortController): void {
  const observer = new ResizeObserver(() => {
    scrollTo({ top });
    if (Math.abs(scrollY - top) < 1) setTimeout(() => stop.abort(), SETTLE_MS);
  });
  observer.observe(document.body);
  stop.signal.addEventListener('abort', () => observer.disconnect());
  const takeOver = (): void => {
    // The lock screen has no navigation, and typing a passphrase there is not taking over.
    if (document.querySelector('nav')) stop.abort();
  };
  for (const type of USER_TAKES_OVER) {
    addEventListener(type, takeOver, { signal: stop.signal, passive: true, capture: true });
  }
}

let isReturning = false;

/** Whether the screen on show is being put back where it was, in which case it should not scroll by itself. */
export function hasRememberedScroll(): boolean {
  return isReturning;
}

/**
 * Puts the window back where it was on Back and reload. The router's own restoration scrolls once, before the
 * engine has answered, when the page is still too short.
 */
export function rememberScrollPositions(router: AnyRouter): void {
  history.scrollRestoration = 'manual';
  let shownKey: string | null = null;
  let holding = new AbortController();

  function leave(): void {
    holding.abort();
    if (shownKey !== null) remember('sessionStorage', shownKey, String(Math.round(scrollY)));
    shownKey = null;
  }

  function arrive(): void {
    holding.abort();
    holding = new AbortController();
    shownKey = `whenabouts-scroll-${router.history.location.state.__TSR_key}`;
    const top = Number(recall('sessionStorage', shownKey));
    isReturning = top > 0;
    if (isReturning) holdAt(top, holding);
  }

  router.subscribe('onBeforeNavigate', leave);
  router.subscribe('onRendered', arrive);
  addEventListener('pagehide', leave);
  addEventListener('pageshow', (event) => event.persisted && arrive());
}
