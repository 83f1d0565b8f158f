import { attemptAsync, difference, sumBy } from 'es-toolkit';
import { DiaryError } from '../base/errors.ts';
import type { DownloadProgress } from './status.ts';

/** The service worker leaves this cache alone, so that it outlives app updates. */
const CACHE_NAME = 'whenabouts-model-1';

export type Bytes = Uint8Array<ArrayBuffer>;

/** A file whose address changes whenever its content does. */
export interface Download {
  url: string;
  /** For showing progress only. */
  bytes: number;
  isSound(content: Bytes): Promise<boolean>;
}

export interface Obtained {
  contents: Map<string, Bytes>;
  /** False if any file could not be kept, as on a full disk. It will be downloaded again next time. */
  isStored: boolean;
}

/** Some private windows refuse Cache Storage. A model then works, but is downloaded at every visit. */
async function withCache<T>(work: (cache: Cache) => Promise<T>): Promise<T | null> {
  return (await attemptAsync(async () => work(await caches.open(CACHE_NAME))))[1];
}

export function readCached(url: string): Promise<Bytes | null> {
  return withCache(async (cache) => {
    const response = await cache.match(url);
    return response ? new Uint8Array(await response.arrayBuffer()) : null;
  });
}

/** Returns whether it was kept. */
export async function keep(url: string, content: Bytes): Promise<boolean> {
  return (await withCache((cache) => cache.put(url, new Response(content)))) !== null;
}

export async function keptUrls(): Promise<string[]> {
  return (await withCache((cache) => cache.keys()))?.map(({ url }) => url) ?? [];
}

/** Frees the space of earlier models and runtimes. `choose` is given what is kept under one copy of the app. */
export async function keepOnly(
  baseUrl: string,
  choose: (urls: string[]) => Promise<string[]>,
): Promise<void> {
  await withCache(async (cache) => {
    const urls = (await keptUrls()).filter((url) => url.startsWith(baseUrl));
    for (const url of difference(urls, await choose(urls))) await cache.delete(url);
  });
}

/** The files, from the cache where it holds sound copies, and otherwise from the app's own server. */
export async function obtainFiles(
  files: Download[],
  onProgress: (progress: DownloadProgress) => void,
): Promise<Obtained> {
  const obtained: Obtained = { contents: new Map(), isStored: true };
  const missing = new Map(files.map((file) => [file.url, file]));
  for (const [url, file] of missing) {
    const content = await readCached(url);
    if (content && (await file.isSound(content)) && missing.delete(url)) obtained.contents.set(url, content);
  }

  const totalBytes = sumBy([...missing.values()], (file) => file.bytes);
  let doneBytes = 0;
  for (const [url, file] of missing) {
    const content = await fetchBytes(url, (bytes) => {
      doneBytes = Math.min(totalBytes, doneBytes + bytes);
      onProgress({ doneBytes, totalBytes });
    });
    if (!(await file.isSound(content))) throw fault(url, 'arrived damaged, or is not the right file');
    obtained.contents.set(url, content);
    if (!(await keep(url, content))) obtained.isStored = false;
  }
  return obtained;
}

/** Fetches a file whole. A failure names the file. */
export async function fetchBytes(url: string, onChunk: (bytes: number) => void = () => {}): Promise<Bytes> {
  const failure = (reason: string): DiaryError => fault(url, `could not be downloaded: ${reason}`);
  // Kept out of the HTTP cache, which would hold a second copy, and hand a bad one back on a retry.
  const response = await fetch(url, { cache: 'no-store' }).catch(() => null);
  if (!response) throw failure('the server cannot be reached');
  if (!response.ok || !response.body) throw failure(`the server answered ${response.status}`);

  const counter = new TransformStream<Bytes, Bytes>({
    transform(chunk, output) {
      onChunk(chunk.length);
      output.enqueue(chunk);
    },
  });
  const content = await new Response(response.body.pipeThrough(counter)).arrayBuffer().catch(() => null);
  if (!content) throw failure('the connection broke');
  return new Uint8Array(content);
}

function fault(url: string, what: string): DiaryError {
  return new DiaryError('model-unavailable', `${url.slice(url.lastIndexOf('/') + 1)} ${what}.`);
}
