import type { Runtime } from './messages.ts';

/** Which build of ONNX Runtime a file belongs to, if any. */
export function runtimeOf(url: string): Runtime | null {
  const name = url.slice(url.lastIndexOf('/') + 1);
  if (!/^ort[.-]/.test(name)) return null;
  return /asyncify|webgpu/.test(name) ? 'webgpu' : 'wasm';
}

/** The runtimes are too large to precache both, so each is kept once it is used. Their names hold a hash. */
export class RuntimeCache {
  readonly #name: string;
  readonly #urls: string[];

  /** `urls` are absolute: every runtime file of this version of the app. */
  constructor(name: string, urls: string[]) {
    this.#name = name;
    this.#urls = urls;
  }

  has(url: string): boolean {
    return this.#urls.includes(url);
  }

  async fetch(url: string): Promise<Response> {
    const cache = await caches.open(this.#name);
    const cached = await cache.match(url);
    if (cached) return cached;
    const response = await fetch(url);
    // A full disk must not stop the model from loading while the server is there.
    if (response.ok) await cache.put(url, response.clone()).catch(() => {});
    return response;
  }

  async keep(runtimes: Runtime[]): Promise<void> {
    const cache = await caches.open(this.#name);
    for (const url of this.#urls.filter((candidate) =>
      runtimes.some((runtime) => runtimeOf(candidate) === runtime),
    )) {
      if (!(await cache.match(url))) await cache.add(url);
    }
  }

  /** Fetches this version's copy of each runtime that the device has used, so that an update works offline. */
  async carryOver(): Promise<void> {
    const requests = await (await caches.open(this.#name)).keys();
    await this.keep(requests.flatMap(({ url }) => runtimeOf(url) ?? []));
  }

  async dropOutdated(): Promise<void> {
    const cache = await caches.open(this.#name);
    for (const request of await cache.keys()) {
      if (!this.has(request.url)) await cache.delete(request);
    }
  }
}
