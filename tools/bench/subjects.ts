import type { App, Browser } from './browser.ts';
import type { Query } from './materials.ts';

/** A page that has shown its first results. */
export interface Visit {
  openMs: number;
  search(query: Query): Promise<unknown>;
  memoryBytes(): Promise<number>;
}

/** One contestant, with its diary already stored in a browser profile. */
export interface Subject {
  profile: string;
  /** Opens the page in a browser that has just started, and searches. */
  visit(browser: Browser, query: Query): Promise<Visit>;
  /** Loads the index, and returns the way to time one query. */
  prepare(browser: Browser, warmUp: Query): Promise<(query: Query) => Promise<number>>;
}

async function wasmBytesOf({ page }: App): Promise<number> {
  const tallies = await Promise.all(
    page.workers().map((worker) => worker.evaluate<number>('self.wasmBytes?.() ?? 0')),
  );
  const bytes = tallies.reduce((sum, tally) => sum + tally, 0);
  if (bytes === 0) throw new Error('The WASM memory that holds the vectors was not found.');
  return bytes;
}

export function whenabouts(profile: string, { isLocked }: { isLocked: boolean }): Subject {
  /** Deriving the key is slow on purpose, so it is done beforehand in another tab and reported apart. */
  async function unlock(browser: Browser): Promise<void> {
    if (isLocked) await (await browser.open('store-bench')).unlock();
  }
  return {
    profile,
    async visit(browser, { text }) {
      await unlock(browser);
      const app = await browser.openApp();
      return {
        openMs: await app.search(text),
        search: (query) => app.search(query.text),
        memoryBytes: async () => (await app.memoryBytes()) + (await wasmBytesOf(app)),
      };
    },
    async prepare(browser) {
      await unlock(browser);
      const engine = await browser.open('engine-bench');
      await engine.ready();
      return (query) => engine.query(query.text);
    },
  };
}

export function orama(profile: string): Subject {
  async function visit(
    browser: Browser,
    first: Query,
  ): Promise<Visit & { search(query: Query): Promise<number> }> {
    const page = await browser.open('orama-bench');
    return {
      openMs: await page.openAndShow(first.text, first.peerVector),
      search: (query) => page.query(query.text, query.peerVector),
      memoryBytes: page.memoryBytes,
    };
  }
  return { profile, visit, prepare: async (browser, warmUp) => (await visit(browser, warmUp)).search };
}
