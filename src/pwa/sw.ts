import { PrecacheController, type PrecacheEntry } from 'workbox-precaching';
import { SECURITY_HEADERS, withBase } from './headers.ts';
import { ask, type Question } from './messages.ts';
import { receiveShare, takeShared } from './share.ts';

declare const self: ServiceWorkerGlobalScope & { __WB_MANIFEST: PrecacheEntry[] };

/** A tab that does not answer is frozen, and saved its text when it was hidden. */
const SAVE_PATIENCE = { ms: 10_000, fallback: true };

const base = new URL('./', self.location.href);
const shell = new PrecacheController({ cacheName: `whenabouts-shell ${base.pathname}` });
shell.addToCacheList(self.__WB_MANIFEST);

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
  return secured((await shell.matchPrecache(request.url)) ?? (await fetch(request)));
}

async function takeOverOnceSaved(): Promise<boolean> {
  const tabs = await self.clients.matchAll({ type: 'window', includeUncontrolled: true });
  const own = tabs.filter(({ url }) => url.startsWith(base.href));
  const saved = await Promise.all(own.map((tab) => ask(tab, 'save', SAVE_PATIENCE)));
  if (saved.includes(false)) return false;
  void self.skipWaiting();
  return true;
}

self.addEventListener('install', (event) => {
  event.waitUntil(shell.install(event));
});

self.addEventListener('activate', (event) => {
  // Not waited for: in Firefox it may never settle while the models' workers run, and no page loads until activation ends.
  void self.clients.claim();
  event.waitUntil(shell.activate(event));
});

self.addEventListener('fetch', (event) => {
  const url = new URL(event.request.url);
  if (!url.href.startsWith(base.href)) return;
  const path = url.pathname.slice(base.pathname.length);
  // The encoder keeps the model and the one runtime that it uses in its own cache, which updates leave alone.
  const isEncoderFile = path.startsWith('models/') || path.endsWith('.wasm');
  if (isEncoderFile && !shell.getCacheKeyForURL(url.href)) return;
  event.respondWith(respond(event.request, path));
});

self.addEventListener('message', (event) => {
  const answer = (event.data as Question) === 'update' ? takeOverOnceSaved() : Promise.resolve(takeShared());
  event.waitUntil(answer.then((reply) => event.ports[0]?.postMessage(reply)));
});
