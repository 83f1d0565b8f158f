import { createSlot } from '../kit/slot.ts';

interface InstallOffer extends Event {
  prompt(): Promise<unknown>;
}

/** Only Chromium makes this offer, once, soon after the page loads. */
export const installOffer = createSlot<InstallOffer | null>(null);

export function watchInstallOffer(): void {
  addEventListener('beforeinstallprompt', (event) => installOffer.set(event as InstallOffer));
  addEventListener('appinstalled', () => installOffer.set(null));
}

export function isInstalled(): boolean {
  return matchMedia('(display-mode: standalone)').matches;
}
