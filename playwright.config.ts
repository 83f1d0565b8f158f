import { defineConfig } from '@playwright/test';
import { findChromium } from './tools/chromium.ts';

// Not the app's own port, so that the tests can run beside a diary in use.
const port = process.env.PORT ?? '4790';
const MINUTE_MS = 60_000;

export default defineConfig({
  testDir: 'e2e',
  // Each test runs models on several threads, so more at once only slow one another.
  workers: 2,
  forbidOnly: true,
  reporter: 'list',
  // These only end a test that hangs. Speed is the benchmark's business.
  timeout: 10 * MINUTE_MS,
  expect: { timeout: MINUTE_MS },
  use: {
    baseURL: `http://localhost:${port}`,
    actionTimeout: MINUTE_MS,
    locale: 'en-GB',
    timezoneId: 'Europe/London',
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: findChromium() },
  },
  webServer: {
    command: 'node tools/run.mjs tools/serve/main.ts',
    env: { PORT: port },
    url: `http://localhost:${port}`,
    timeout: 20 * MINUTE_MS,
  },
});
