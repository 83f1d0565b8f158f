import { createReadStream } from 'node:fs';
import { readFile, realpath, stat } from 'node:fs/promises';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { extname, join, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { SECURITY_HEADERS, withBase } from '../../src/pwa/headers.ts';

export interface Folders {
  app: string;
  /** Served as `/models`. An installed package keeps the model outside the app's folder. */
  models?: string;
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

/** The parts of a request's path, or null if one is malformed, hidden or leads upward. */
function segmentsOf(url: string): string[] | null {
  try {
    const segments = decodeURIComponent(url.split('?', 1)[0] ?? '')
      .split('/')
      .filter(Boolean);
    return segments.some((segment) => /^\.|[\\:]/.test(segment) || segment.includes('\0')) ? null : segments;
  } catch {
    return null;
  }
}

/** A plain file that really lies in the folder, links resolved. */
async function fileIn(folder: string, segments: string[]): Promise<{ path: string; size: number } | null> {
  const path = await realpath(join(folder, ...segments)).catch(() => null);
  if (!path?.startsWith((await realpath(folder)) + sep)) return null;
  const found = await stat(path);
  return found.isFile() ? { path, size: found.size } : null;
}

function refuse(response: ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(`${reason}\n`);
}

async function sendFile(
  request: IncomingMessage,
  response: ServerResponse,
  file: { path: string; size: number },
): Promise<void> {
  const type = mediaTypeOf(file.path);
  const shouldCompress =
    type.startsWith('text/') && /\bgzip\b/.test(String(request.headers['accept-encoding']));
  const encoding = shouldCompress ? { 'Content-Encoding': 'gzip' } : { 'Content-Length': file.size };
  response.writeHead(200, { 'Content-Type': type, ...encoding });
  if (request.method === 'HEAD') response.end();
  else if (shouldCompress) await pipeline(createReadStream(file.path), createGzip(), response);
  else await pipeline(createReadStream(file.path), response);
}

async function respond(folders: Folders, request: IncomingMessage, response: ServerResponse): Promise<void> {
  for (const [name, value] of Object.entries(SECURITY_HEADERS)) response.setHeader(name, value);
  response.setHeader('Cache-Control', 'no-cache');
  if (request.method !== 'GET' && request.method !== 'HEAD') {
    response.setHeader('Allow', 'GET, HEAD');
    return refuse(response, 405, 'This server only hands out the app. The diary stays in the browser.');
  }
  const segments = segmentsOf(request.url ?? '/');
  if (!segments) return refuse(response, 404, 'Not found.');

  const [top, ...rest] = segments;
  const file =
    top === 'models' && folders.models
      ? await fileIn(folders.models, rest)
      : await fileIn(folders.app, segments);
  if (file) {
    if (top === 'assets') response.setHeader('Cache-Control', ASSET_CACHING);
    return sendFile(request, response, file);
  }
  // A missing script or model must not be answered with the page, which would fail as a puzzling parse error.
  const isRoute = top !== 'assets' && top !== 'models' && !segments.some((segment) => segment.includes('.'));
  if (!isRoute) return refuse(response, 404, 'Not found.');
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
