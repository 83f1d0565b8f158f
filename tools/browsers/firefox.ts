import { launch } from 'puppeteer-core';
import { findProgram } from '../find-program.ts';
import { type Browser, PATIENCE_MS, WINDOW } from './driver.ts';

const executablePath =
  process.env.FIREFOX_PATH ||
  findProgram(
    ['firefox-esr', 'firefox'],
    ['/Applications/Firefox.app/Contents/MacOS/firefox', 'C:\\Program Files\\Mozilla Firefox\\firefox.exe'],
  );

/** The system's own Firefox, over WebDriver BiDi. Playwright drives only its patched one. */
export const firefox: Browser = {
  name: 'Firefox',
  missing: executablePath ? null : 'Firefox, or name its program in FIREFOX_PATH',
  async start() {
    const browser = await launch({
      browser: 'firefox',
      executablePath,
      defaultViewport: WINDOW,
      // Firefox ends a service worker after 30 s, and after 30 more even if it is busy, as on a slow machine.
      extraPrefsFirefox: {
        'dom.serviceWorkers.idle_timeout': PATIENCE_MS,
        'dom.serviceWorkers.idle_extended_timeout': PATIENCE_MS,
      },
      timeout: PATIENCE_MS,
      protocolTimeout: PATIENCE_MS,
    });
    const [page = await browser.newPage()] = await browser.pages();
    return {
      open: (url) => page.goto(url, { timeout: PATIENCE_MS }),
      evaluate: (expression) => page.evaluate(expression),
      type: (text) => page.keyboard.type(text),
      close: () => browser.close(),
    };
  },
};
