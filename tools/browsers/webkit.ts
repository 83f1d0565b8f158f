import { spawn } from 'node:child_process';
import { once } from 'node:events';
import pRetry from 'p-retry';
import { findProgram } from '../find-program.ts';
import { freePort } from '../serve/server.ts';
import { type Browser, type Driver, PATIENCE_MS, WINDOW } from './driver.ts';

const POLL_MS = 250;
/** These turn on what Safari has by default, and spare a screen that has no GPU. */
const ENVIRONMENT = { JSC_useSharedArrayBuffer: '1', WEBKIT_DISABLE_COMPOSITING_MODE: '1' };
const CAPABILITIES = {
  timeouts: { script: PATIENCE_MS, pageLoad: PATIENCE_MS },
  'webkitgtk:browserOptions': {
    args: ['--automation', '--features=+StorageAPI,+StorageAPIEstimate'],
  },
};

/** One command of the WebDriver protocol. */
async function send<T>(url: string, method: string, body?: object): Promise<T> {
  const response = await fetch(url, { method, ...(body && { body: JSON.stringify(body) }) });
  const { value } = (await response.json()) as { value: T & { error: string; message: string } };
  if (!response.ok) throw new Error(`WebKit answered "${value.error}": ${value.message}`);
  return value;
}

function keyPresses(text: string): object {
  const actions = Array.from(text).flatMap((value) => ['keyDown', 'keyUp'].map((type) => ({ type, value })));
  return { actions: [{ type: 'key', id: 'keyboard', actions }] };
}

async function startSession(server: string, stop: () => Promise<void>): Promise<Driver> {
  await pRetry(() => send(`${server}/status`, 'GET'), {
    retries: PATIENCE_MS / POLL_MS,
    minTimeout: POLL_MS,
    factor: 1,
  });
  const { sessionId } = await send<{ sessionId: string }>(`${server}/session`, 'POST', {
    capabilities: { alwaysMatch: CAPABILITIES },
  });
  const session = `${server}/session/${sessionId}`;
  return {
    open: (url) => send(`${session}/url`, 'POST', { url }),
    evaluate: (expression) =>
      send(`${session}/execute/sync`, 'POST', { script: `return ${expression}`, args: [] }),
    type: (text) => send(`${session}/actions`, 'POST', keyPresses(text)),
    close: () => send<void>(session, 'DELETE').finally(stop),
  };
}

/** Safari's engine, as WebKitGTK builds it for Linux. */
export const webkit: Browser = {
  name: 'WebKit',
  missing: ['WebKitWebDriver', 'xvfb-run', 'xauth'].every((command) => findProgram([command]))
    ? null
    : 'webkit2gtk-driver, xvfb and xauth (Linux only)',
  async start() {
    const port = await freePort();
    const screen = `--server-args=-screen 0 ${WINDOW.width}x${WINDOW.height}x24`;
    // In a process group of its own, so that the display, the driver and the browser end together.
    const group = spawn('xvfb-run', ['--auto-servernum', screen, 'WebKitWebDriver', `--port=${port}`], {
      env: { ...process.env, ...ENVIRONMENT },
      detached: true,
      stdio: process.env.DEBUG ? 'inherit' : 'ignore',
    });
    const ended = once(group, 'exit');
    const interrupt = (): void => void stop().then(() => process.exit(1));
    async function stop(): Promise<void> {
      process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
      if (group.pid && group.exitCode === null) process.kill(-group.pid);
      await ended;
    }
    process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
    return startSession(`http://127.0.0.1:${port}`, stop).catch(async (error: unknown) => {
      await stop();
      throw error;
    });
  },
};
