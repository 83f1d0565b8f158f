import { engine } from '../bridge/engine.ts';

const CHANNEL = 'whenabouts-erased';

/** Loading the page afresh is the one sure way to drop all that it holds in memory. */
function startOver(): void {
  for (const storage of [localStorage, sessionStorage]) {
    // On a shared host, other apps keep their keys here too.
    for (const key of Object.keys(storage)) if (key.startsWith('whenabouts')) storage.removeItem(key);
  }
  location.replace(document.baseURI);
}

export async function eraseEverything(): Promise<void> {
  await engine.lock.eraseEverything();
  new BroadcastChannel(CHANNEL).postMessage(null);
  startOver();
}

/** Follows an erasure in another tab. Returns the way to stop. */
export function reloadWhenErased(): () => void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = startOver;
  return () => channel.close();
}
