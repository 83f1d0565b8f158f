import pRetry from 'p-retry';
import { type Driver, PATIENCE_MS } from './driver.ts';
import { inPage, type PageActions } from './in-page.ts';

const POLL_MS = 200;
const TYPED_KEYS = 3;

/** Tries a check until it passes. A page that is reloading throws too. */
export function eventually<T>(check: () => Promise<T>): Promise<T> {
  return pRetry(check, { retries: Infinity, maxRetryTime: PATIENCE_MS, minTimeout: POLL_MS, factor: 1 });
}

/** Uses the app by the names on its screens, waiting for each thing to appear. */
export class User {
  readonly driver: Driver;

  constructor(driver: Driver) {
    this.driver = driver;
  }

  act<Name extends keyof PageActions>(name: Name, ...args: Parameters<PageActions[Name]>): Promise<unknown> {
    const call = `${name}(...${JSON.stringify(args)})`;
    // tsx wraps every function in a call to its own `__name`.
    const expression = `((__name) => (${inPage.toString()})().${call})((named) => named)`;
    return eventually(async () => {
      const result = await this.driver.evaluate(expression);
      if (!result) throw new Error(`Waited in vain for ${call.slice(0, 200)}.`);
      return result;
    });
  }

  async see(text: string, selector = 'body'): Promise<void> {
    await this.act('shows', selector, text);
  }

  async press(name: string): Promise<void> {
    await this.act('press', 'button', name);
  }

  async fill(label: string, text: string): Promise<void> {
    // Real keys are slow in these drivers, so only the end is typed.
    await this.act('insert', label, text.slice(0, -TYPED_KEYS));
    await this.driver.type(text.slice(-TYPED_KEYS));
  }

  async goTo(screen: string): Promise<void> {
    await this.act('press', 'nav a', screen);
    const title = screen === 'Search' ? 'Whenabouts' : `${screen} · Whenabouts`;
    await eventually(async () => {
      if ((await this.driver.evaluate('document.title')) !== title)
        throw new Error(`${screen} did not open.`);
    });
  }

  async importFile(name: string, content: string): Promise<void> {
    await this.goTo('Import');
    await this.act('chooseFile', name, content);
    await this.act('press', 'main button', ' entries');
    await this.see('Imported', 'main');
  }

  async write(text: string): Promise<void> {
    await this.goTo('Write');
    await this.fill('Entry text', text);
    await this.press('Done');
    await this.see('Edit', 'main');
    await this.see(text, 'main');
  }

  /** Waits until the first result has the given words. */
  async find({ query, finds }: { query: string; finds: string }): Promise<void> {
    await this.goTo('Search');
    await this.fill('Search your diary', query);
    await this.see(finds, '[aria-label=Results][aria-busy=false] article');
  }
}
