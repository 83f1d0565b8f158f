import { onEngineEvent } from '../bridge/engine.ts';

/** `timeupdate` comes from a recording that is playing, or being made. */
const SIGNS_OF_LIFE = ['pointerdown', 'pointermove', 'keydown', 'input', 'wheel', 'timeupdate'];
const CHECK_INTERVAL_MS = 2000;

/** Calls back once no tab has been used for a while. A running import or backup counts as use. Returns the way to stop. */
export function whenIdle(idleMs: number, onIdle: () => void): () => void {
  const channel = new BroadcastChannel('whenabouts-activity');
  const stopping = new AbortController();
  // The clock is compared, rather than a timer set, because timers stand still while a laptop sleeps.
  let activeAt = Date.now();
  let sharedAt = 0;

  function hasIdled(): boolean {
    const isIdle = Date.now() - activeAt >= idleMs;
    if (isIdle) onIdle();
    return isIdle;
  }

  function noteActivity(): void {
    // The first touch after a long sleep must lock the diary, not keep it open.
    if (Date.now() - sharedAt < CHECK_INTERVAL_MS || hasIdled()) return;
    activeAt = sharedAt = Date.now();
    channel.postMessage(null);
  }

  channel.onmessage = () => {
    activeAt = Date.now();
  };
  const options = { capture: true, passive: true, signal: stopping.signal };
  for (const type of SIGNS_OF_LIFE) addEventListener(type, noteActivity, options);
  document.addEventListener('visibilitychange', hasIdled, options);
  const stopListening = onEngineEvent((event) => {
    if (event.type === 'job') noteActivity();
  });
  const timer = setInterval(hasIdled, CHECK_INTERVAL_MS);

  return () => {
    stopping.abort();
    stopListening();
    clearInterval(timer);
    channel.close();
  };
}
