import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type BrowserContext, test as base, chromium, expect } from '@playwright/test';
import { findChromium } from '../../tools/chromium.ts';
import { addLag } from './lag.ts';

export interface Profile {
  folder: string;
  /** Starts a browser on this profile. Close it and call again for a restart. */
  launch(options?: Parameters<typeof chromium.launchPersistentContext>[1]): Promise<BrowserContext>;
}

/** Notes every request to an origin other than the page's own, and every attempt that the policy blocked. */
function watchForLeaks(context: BrowserContext, leaks: string[]) {
  const origins = new Set<string>();
  context.on('request', (request) => {
    const url = new URL(request.url());
    if (!/^(http|ws)s?:$/.test(url.protocol)) return;
    if (request.isNavigationRequest() && url.hostname === 'localhost') origins.add(url.origin);
    if (!origins.has(url.origin) && !request.serviceWorker()?.url().startsWith(`${url.origin}/`))
      leaks.push(url.href);
  });
  context.on('console', (message) => {
    if (/violates the following Content Security Policy/.test(message.text())) leaks.push(message.text());
  });
}

/** Every browser test uses this `test`, so that the whole suite fails on a request to another origin. */
export const test = base.extend<{ leaks: string[]; profile: Profile }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  leaks: async ({}, provide) => {
    const leaks: string[] = [];
    await provide(leaks);
    expect(leaks, 'requests to another origin, or blocked by the policy').toEqual([]);
  },

  context: async ({ context, leaks }, provide) => {
    watchForLeaks(context, leaks);
    await addLag(context);
    await provide(context);
  },

  profile: async ({ baseURL, locale, timezoneId, leaks }, provide) => {
    const folder = await mkdtemp(join(tmpdir(), 'whenabouts-profile-'));
    const launched: BrowserContext[] = [];
    await provide({
      folder,
      async launch(options) {
        const defaults = { executablePath: findChromium(), baseURL, locale, timezoneId };
        const context = await chromium.launchPersistentContext(folder, { ...defaults, ...options });
        watchForLeaks(context, leaks);
        await addLag(context);
        launched.push(context);
        return context;
      },
    });
    for (const context of launched) await context.close();
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  },
});

export { expect };
