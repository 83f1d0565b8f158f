import { chromium, type Page } from '@playwright/test';
import { findChromium } from '../chromium.ts';

/** This only ends a round that hangs. */
const STEP_TIMEOUT_MS = 3 * 60_000;

export interface Victim {
  page: Page;
  /** Ends every process of this browser at once, with no chance to tidy up. */
  kill(): Promise<void>;
  close(): Promise<void>;
}

function killProcess(id: number): void {
  try {
    process.kill(id, 'SIGKILL');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}

export async function launch(profile: string, url: string): Promise<Victim> {
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: findChromium(),
    locale: 'en-GB',
    serviceWorkers: 'block',
  });
  context.setDefaultTimeout(STEP_TIMEOUT_MS);
  // The model stores nothing that cannot be worked out again, and would take most of each round to load.
  await context.route(/\/models\/(?!manifest)|\/ort-[^/]*\.wasm$/, (route) => route.abort());
  const session = await context.browser()?.newBrowserCDPSession();
  if (!session) throw new Error('The browser’s processes cannot be listed.');
  const page = context.pages()[0] ?? (await context.newPage());
  await page.goto(url);
  return {
    page,
    async kill() {
      const { processInfo } = await session.send('SystemInfo.getProcessInfo');
      const closed = new Promise((resolve) => context.once('close', resolve));
      for (const { id } of processInfo) killProcess(id);
      await closed;
    },
    close: () => context.close(),
  };
}
