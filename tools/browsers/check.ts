import { messageOf } from '../../src/base/errors.ts';
import { ensureBuild } from '../app/build.ts';
import { serveApp } from '../serve/server.ts';
import type { Browser, Driver } from './driver.ts';
import { SCENARIO } from './scenario.ts';
import { User } from './user.ts';

async function play(name: string, driver: Driver, app: string): Promise<void> {
  const server = await serveApp({ app }, 0);
  for (const [title, step] of Object.entries(SCENARIO)) {
    const startedAt = Date.now();
    try {
      await step(new User(driver), server);
    } catch (cause) {
      await server.close();
      const screen = await driver.evaluate('document.body.innerText.slice(0, 2000)').catch(messageOf);
      throw new Error(`${name} failed to ${title}. ${messageOf(cause)}\nThe page says:\n${String(screen)}`, {
        cause,
      });
    }
    console.error(`  ✓ ${name}: ${title} (${Math.round((Date.now() - startedAt) / 1000)} s)`);
  }
  await server.close();
}

/** Plays the scenario in a browser, on a new profile. */
export async function checkIn(browser: Browser): Promise<void> {
  const app = await ensureBuild();
  const driver = await browser.start();
  await play(browser.name, driver, app).finally(() => driver.close());
}
