import type { Page } from '@playwright/test';

/** Listens to what the indexing tab tells the others. Gives a reader for the phases since the page last loaded. */
export async function logIndexing(page: Page) {
  await page.addInitScript(() => {
    const phases: string[] = [];
    const channel = new BroadcastChannel('whenabouts-engine');
    channel.onmessage = ({ data }) => data.type === 'indexing' && phases.push(data.status.phase);
    Object.assign(window, { indexingLog: { phases, channel } });
  });
  return (): Promise<string[]> => page.evaluate(() => (window as any).indexingLog.phases);
}
