import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext } from '@playwright/test';

const LAG_MS = Number(process.env.LAG_MS ?? 0);

/** React yields through a port many times in one render, so each of those waits for less. */
const PORT_SHARE = 0.1;

function delayMessages([workerMs, portMs]: number[]) {
  // Taken now, because some tests stop the page's clock.
  const later = setTimeout;
  for (const [prototype, ms] of [
    [Worker.prototype, workerMs],
    [MessagePort.prototype, portMs],
  ] as const) {
    const post: Function = Reflect.get(prototype, 'postMessage');
    prototype.postMessage = function (...message: unknown[]) {
      later(() => post.apply(this, message), ms);
    };
  }
}

function delayStoredScripts(ms: number) {
  const match: Function = Reflect.get(Cache.prototype, 'match');
  Cache.prototype.match = async function (request, options) {
    if (typeof request === 'string' && request.endsWith('.js'))
      await new Promise((resolve) => setTimeout(resolve, ms));
    return match.call(this, request, options);
  };
}

/**
 * With `LAG_MS` set, scripts, calls to the engine and deferred renders come that late. A test that acts on a
 * screen before it has arrived then fails every time, instead of now and then on a busy machine.
 */
export async function addLag(context: BrowserContext) {
  if (!LAG_MS) return;
  await context.addInitScript(delayMessages, [LAG_MS, LAG_MS * PORT_SHARE]);
  context.on('serviceworker', (worker) => void worker.evaluate(delayStoredScripts, LAG_MS).catch(() => {}));
  await context.route(/\/assets\/[^/]*\.js$/, async (route) => {
    // The service worker stores every script, one after another.
    if (!route.request().serviceWorker()) await sleep(LAG_MS);
    await route.fallback();
  });
}
