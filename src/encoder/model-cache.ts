import { DiaryError } from '../memory/errors.ts';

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

export interface DownloadProgress {
  doneBytes: number;
  totalBytes: number;
}

export interface Obtained {
  contents: Map<string, Bytes>;
  /** False if any file could not be kept, as on a full disk. It will be downloaded again next time. */
  isStored: boolean;
}

/** The files, from the cache where it holds sound copies, and otherwise from the app's own server. */
export async function obtainFiles(
  files: Download[],
  onProgress: (progress: DownloadProgress) => void,
): Promise<Obtained> {
  const cache = await openCache();
  const obtained: Obtained = { contents: new Map(), isStored: true };
  for (const file of files) {
    const content = await readCached(cache, file);
    if (content) obtained.contents.set(file.url, content);
  }

  const missing = files.filter((file) => !obtained.contents.has(file.url));
  const totalBytes = missing.reduce((sum, file) => sum + file.bytes, 0);
  let doneBytes = 0;
  for (const file of missing) {
    const content = await download(file, (bytes) => {
      doneBytes = Math.min(totalBytes, doneBytes + bytes);
      onProgress({ doneBytes, totalBytes });
    });
    obtained.contents.set(file.url, content);
    if (!(await store(cache, file, content))) obtained.isStored = false;
  }
  return obtained;
}

export async function isCached(file: Download): Promise<boolean> {
  return (await readCached(await openCache(), file)) !== null;
}

/** Frees the space of earlier models and runtimes under this copy of the app. */
export async function removeOtherFiles(baseUrl: string, keptUrls: string[]): Promise<void> {
  const cache = await openCache();
  for (const { url } of (await cache?.keys()) ?? []) {
    if (url.startsWith(baseUrl) && !keptUrls.includes(url)) await cache?.delete(url);
  }
}

/** Some private windows refuse Cache Storage. The model then works, but is downloaded at every visit. */
async function openCache(): Promise<Cache | null> {
  try {
    return await caches.open(CACHE_NAME);
  } catch {
    return null;
  }
}

async function readCached(cache: Cache | null, file: Download): Promise<Bytes | null> {
  try {
    const response = await cache?.match(file.url);
    const content = response && new Uint8Array(await response.arrayBuffer());
    return content && (await file.isSound(content)) ? content : null;
  } catch {
    return null;
  }
}

async function store(cache: Cache | null, file: Download, content: Bytes): Promise<boolean> {
  try {
    await cache?.put(file.url, new Response(content));
    return cache !== null;
  } catch {
    return false;
  }
}

/** Fetches a file whole. A failure names the file. */
export async function fetchBytes(url: string, onChunk: (bytes: number) => void = () => {}): Promise<Bytes> {
  const failure = (reason: string): DiaryError =>
    new DiaryError('model-unavailable', `${nameOf(url)} could not be downloaded: ${reason}.`);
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
  try {
    return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
  } catch {
    throw failure('the connection broke');
  }
}

async function download(file: Download, onChunk: (bytes: number) => void): Promise<Bytes> {
  const content = await fetchBytes(file.url, onChunk);
  if (await file.isSound(content)) return content;
  throw new DiaryError('model-unavailable', `${nameOf(file.url)} arrived damaged, or is not the right file.`);
}

function nameOf(url: string): string {
  return url.slice(url.lastIndexOf('/') + 1);
}
