import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { type BrowserContext, chromium, type Page } from '@playwright/test';
import { findChromium } from '../chromium.ts';
import type { ScriptName, Scripts } from './bundle.ts';
import type { Materials } from './materials.ts';
import type { encoderBench } from './page/encoder-bench.ts';
import type { engineBench } from './page/engine-bench.ts';
import type { importBench } from './page/import-bench.ts';
import type { linkedBench } from './page/linked-bench.ts';
import type { Steps } from './page/offer.ts';
import type { oramaBench } from './page/orama-bench.ts';
import type { probe } from './page/probe.ts';
import type { storeBench } from './page/store-bench.ts';
import type { transformersBench } from './page/transformers-bench.ts';
import type { BenchServer } from './server.ts';

/** Only ends a step that hangs, as a page that has run out of memory may. */
const STEP_LIMIT_MS = 15 * 60_000;
const IDLE_LOOK_MS = 500;
const IDLE_SHARE = 0.1;
const MOST_IDLE_LOOKS = 20;

/** What a browser needs. */
export interface Stage {
  server: BenchServer;
  scripts: Scripts;
  /** Holds the browser profiles, and is deleted after the run. */
  workDir: string;
  /** For Chromium. */
  flags?: string[];
}

/** What a measurement of search needs. */
export interface Rig extends Stage {
  materials: Materials;
}

interface Benches {
  'encoder-bench': typeof encoderBench;
  'engine-bench': typeof engineBench;
  'import-bench': typeof importBench;
  'linked-bench': typeof linkedBench;
  'orama-bench': typeof oramaBench;
  'store-bench': typeof storeBench;
  'transformers-bench': typeof transformersBench;
}

export type Driven<T extends Steps> = {
  [Name in keyof T]: (...args: Parameters<T[Name]>) => Promise<Awaited<ReturnType<T[Name]>>>;
} & { page: Page };

export type Bench<Name extends keyof Benches> = Driven<Benches[Name]>;
export type App = Driven<typeof probe>;

function drive<T extends Steps>(page: Page): Driven<T> {
  async function call(step: string, args: unknown[]): Promise<unknown> {
    const limit = setTimeout(() => void page.close({ reason: `${step} did not finish.` }), STEP_LIMIT_MS);
    try {
      return await page.evaluate(`bench.${step}(...${JSON.stringify(args)})`);
    } finally {
      clearTimeout(limit);
    }
  }
  // Without a `then`, it can be returned from an async function.
  const own: Record<string, unknown> = { page, ['then' as string]: undefined };
  const get = (_: unknown, name: string): unknown =>
    name in own ? own[name] : (...args: unknown[]) => call(name, args);
  return new Proxy({}, { get }) as Driven<T>;
}

/** A new Chromium spends seconds loading its own interface, on the cores that the subject is timed on. */
async function fallsIdle(context: BrowserContext): Promise<void> {
  const session = await context.browser()?.newBrowserCDPSession();
  if (!session) return;
  for (let usedMs = 0, looks = 0; looks < MOST_IDLE_LOOKS; looks++) {
    await delay(IDLE_LOOK_MS);
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    const before = usedMs;
    usedMs = 1000 * processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
    if (usedMs - before < IDLE_SHARE * IDLE_LOOK_MS) return;
  }
}

/** A Chromium of its own over a profile on disk, so that subjects share no process and no cache. */
export class Browser {
  readonly #rig: Stage;
  readonly #context: BrowserContext;

  private constructor(rig: Stage, context: BrowserContext) {
    this.#rig = rig;
    this.#context = context;
  }

  static async launch(rig: Stage, profile: string): Promise<Browser> {
    const context = await chromium.launchPersistentContext(join(rig.workDir, profile), {
      executablePath: findChromium(),
      baseURL: rig.server.url,
      locale: 'en-GB',
      // It would keep whichever encoder script it saw first.
      serviceWorkers: 'block',
      args: ['--enable-blink-features=ForceEagerMeasureMemory', ...(rig.flags ?? [])],
    });
    await fallsIdle(context);
    return new Browser(rig, context);
  }

  static async using<T>(rig: Stage, profile: string, work: (browser: Browser) => Promise<T>): Promise<T> {
    const browser = await Browser.launch(rig, profile);
    return work(browser).finally(() => browser.close());
  }

  get version(): string {
    return this.#context.browser()?.version() ?? 'unknown';
  }

  async open<Name extends keyof Benches & ScriptName>(name: Name): Promise<Bench<Name>> {
    const page = await this.#context.newPage();
    await page.goto(`/bench/page/${name}`);
    return drive<Benches[Name]>(page);
  }

  async openApp(): Promise<App> {
    const page = await this.#context.newPage();
    await page.addInitScript(this.#rig.scripts.probe);
    await page.goto('/');
    return drive<typeof probe>(page);
  }

  close(): Promise<void> {
    return this.#context.close();
  }
}

/** The size of a closed profile's IndexedDB files. */
export async function databaseBytes(rig: Rig, profile: string): Promise<number> {
  const folder = join(rig.workDir, profile, 'Default', 'IndexedDB');
  const entries = await Promise.all(
    (await readdir(folder, { recursive: true })).map((name) => stat(join(folder, name))),
  );
  return entries.reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0);
}
