import { readFile, realpath } from 'node:fs/promises';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { extname, join, sep } from 'node:path';
import { attempt } from 'es-toolkit';
import sirv from 'sirv';
import { SECURITY_HEADERS, withBase } from '../../src/pwa/headers.ts';
import type { OptionalPacks } from './optional-packs.ts';

export interface Folders {
  app: string;
  /** Served as `/models`. An installed package keeps the model outside the app's folder. */
  models?: string;
  /** Without it, only the packs among the app's files are served. */
  packs?: OptionalPacks;
}

const MEDIA_TYPES: Record<string, string> = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.jsonl': 'application/jsonl',
  '.mjs': 'text/javascript; charset=utf-8',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain; charset=utf-8',
  '.wasm': 'application/wasm',
  '.webmanifest': 'application/manifest+json',
  '.woff2': 'font/woff2',
};

/** An asset's name holds a hash of its content. */
export const ASSET_CACHING = 'max-age=31536000, immutable';

export function mediaTypeOf(path: string): string {
  return MEDIA_TYPES[extname(path)] ?? 'application/octet-stream';
}

function refuse(response: ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(`${reason}\n`);
}

/** Sends the file if it is in the folder. sirv would follow a link out of it, and show hidden files. */
async function sendFile(
  folder: string,
  path: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<boolean> {
  const real = await realpath(join(folder, path)).catch(() => null);
  if (!real?.startsWith((await realpath(folder)) + sep) || /\/\.|[\\:]/.test(path)) return false;
  let isFound = true;
  const setHeaders = (): void => {
    response.setHeader('Content-Type', mediaTypeOf(path));
    if (path.startsWith('/assets/')) response.setHeader('Cache-Control', ASSET_CACHING);
  };
  // `dev` has it look at the disk for each request, since a pack or a new build can arrive while it serves.
  const serve = sirv(folder, { dev: true, gzip: true, extensions: [], setHeaders });
  serve(Object.assign(request, { url: encodeURI(path) }), response, () => {
    isFound = false;
  });
  return isFound;
}

async function respond(folders: Folders, request: IncomingMessage, response: ServerResponse): Promise<void> {
  for (const [name, value] of Object.entries(SECURITY_HEADERS)) response.setHeader(name, value);
  response.setHeader('Cache-Control', 'no-cache');
  if (await folders.packs?.answer(request, response)) return;
  if (request.method !== 'GET' && request.method !== 'HEAD') {
    response.setHeader('Allow', 'GET, HEAD');
    return refuse(response, 405, 'This server only hands out the app. The diary stays in the browser.');
  }
  const path = attempt(() => decodeURIComponent(request.url?.split('?', 1)[0] ?? '/'))[1];
  if (!path) return refuse(response, 404, 'Not found.');
  const isModel = path.startsWith('/models/');
  if (
    isModel &&
    folders.packs &&
    (await sendFile(folders.packs.folder, path.slice('/models'.length), request, response))
  )
    return;
  const models = isModel ? folders.models : undefined;
  if (await sendFile(models ?? folders.app, models ? path.slice('/models'.length) : path, request, response))
    return;
  // A missing script or model must not be answered with the page, which would fail as a puzzling parse error.
  if (/^\/(assets|models)(\/|$)|[.\\:]/.test(path) || path.includes('\0'))
    return refuse(response, 404, 'Not found.');
  const page = withBase(await readFile(join(folders.app, 'index.html'), 'utf8'), '/');
  response.writeHead(200, { 'Content-Type': mediaTypeOf('index.html') }).end(page);
}

/** Answers with the built app's files and routes, and with nothing else. */
export function appListener(folders: Folders): RequestListener {
  return (request, response) => {
    respond(folders, request, response).catch(() => {
      if (response.headersSent) response.destroy();
      else refuse(response, 500, 'The app’s files could not be read. Start the server again.');
    });
  };
}
