import { PrecacheController, type PrecacheEntry } from 'workbox-precaching';
import { SECURITY_HEADERS, withBase } from './headers.ts';
import { type Answers, ask, type Message } from './messages.ts';
import { RuntimeCache, runtimeOf } from './runtime-cache.ts';
import { receiveShare, takeShared } from './share.ts';

declare const self: ServiceWorkerGlobalScope & { __WB_MANIFEST: PrecacheEntry[] };

/** A tab that does not answer is frozen, and saved its text when it was hidden. */
const SAVE_PATIENCE = { ms: 10_000, fallback: true };

const base = new URL('./', self.location.href);
const files = self.__WB_MANIFEST;

const shell = new PrecacheController({ cacheName: `whenabouts-shell ${base.pathname}` });
shell.addToCacheList(files.filter(({ url }) => !runtimeOf(url)));
const runtimes = new RuntimeCache(
  `whenabouts-runtime ${base.pathname}`,
  files.filter(({ url }) => runtimeOf(url)).map(({ url }) => new URL(url, base).href),
);

/** Gives the app its policy and its threads on a host that cannot set headers. */
function secured(response: Response, body: BodyInit | null = response.body): Response {
  if (!response.ok) return response;
  const headers = new Headers(response.headers);
  for (const [name, value] of Object.entries(SECURITY_HEADERS)) headers.set(name, value);
  return new Response(body, { status: response.status, headers });
}

async function page(): Promise<Response> {
  const response = (await shell.matchPrecache('index.html')) ?? (await fetch(base));
  if (!response.ok) return response;
  const html = withBase(await response.text(), base.pathname);
  return secured(new Response(null, { headers: { 'Content-Type': 'text/html; charset=utf-8' } }), html);
}

async function respond(request: Request, path: string): Promise<Response> {
  if (request.method === 'POST' && path === 'share') {
    await receiveShare(request);
    return Response.redirect(new URL('write', base), 303);
  }
  // Routes have no dot in them, and files do.
  if (request.mode === 'navigate' && (path === 'index.html' || !path.includes('.'))) return page();
  if (runtimes.has(request.url)) return secured(await runtimes.fetch(request.url));
  return secured((await shell.matchPrecache(request.url)) ?? (await fetch(request)));
}

async function takeOverOnceSaved(): Promise<boolean> {
  const tabs = await self.clients.matchAll({ type: 'window', includeUncontrolled: true });
  const own = tabs.filter(({ url }) => url.startsWith(base.href));
  const saved = await Promise.all(own.map((tab) => ask(tab, { type: 'save' }, SAVE_PATIENCE)));
  if (saved.includes(false)) return false;
  void self.skipWaiting();
  return true;
}

async function answer(message: Message): Promise<Answers[keyof Answers]> {
  if (message.type === 'keep-runtimes') {
    return runtimes.keep(message.runtimes).then(
      () => true,
      () => false,
    );
  }
  return message.type === 'update' ? takeOverOnceSaved() : takeShared();
}

self.addEventListener('install', (event) => {
  event.waitUntil(Promise.all([shell.install(event), runtimes.carryOver()]));
});

self.addEventListener('activate', (event) => {
  event.waitUntil(Promise.all([shell.activate(event), runtimes.dropOutdated(), self.clients.claim()]));
});

self.addEventListener('fetch', (event) => {
  const url = new URL(event.request.url);
  if (!url.href.startsWith(base.href)) return;
  const path = url.pathname.slice(base.pathname.length);
  // The encoder keeps the model's files in a cache of its own, which updates leave alone.
  if (path.startsWith('models/') && !shell.getCacheKeyForURL(url.href)) return;
  event.respondWith(respond(event.request, path));
});

self.addEventListener('message', (event) => {
  event.waitUntil(answer(event.data as Message).then((reply) => event.ports[0]?.postMessage(reply)));
});
