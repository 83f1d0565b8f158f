import { difference } from 'es-toolkit';
import { type Bytes, keepOnly, keptUrls, readCached } from './cache.ts';
import { filesOf, manifestPath } from './manifest.ts';

/** A worker's script lies in `assets/`, and the app may be served under any path. */
export function baseUrl(): string {
  return new URL('../', self.location.href).href;
}

export function urlOf(path: string): string {
  return `${baseUrl()}models/${path}`;
}

export function isManifestUrl(url: string): boolean {
  return url.endsWith(manifestPath(''));
}

/** A host that answers every address with the page gives HTML, which is refused like any other non-manifest. */
export function toJson(content: Bytes | null): Promise<unknown> {
  return new Response(content).json().catch(() => null);
}

/** The addresses of the files that some kept manifests name. */
export async function filesNamedIn(manifestUrls: string[]): Promise<string[]> {
  const manifests = await Promise.all(manifestUrls.map((url) => readCached(url).then(toJson)));
  return filesOf(manifests).map(({ path }) => urlOf(path));
}

/** The packs in the browser's cache. */
export const KEPT_PACKS = {
  async has(pack: string): Promise<boolean> {
    const files = await filesNamedIn([urlOf(manifestPath(pack))]);
    return files.length > 0 && difference(files, await keptUrls()).length === 0;
  },

  /** A file that another pack names stays. */
  forget(pack: string): Promise<void> {
    const own = urlOf(manifestPath(pack));
    return keepOnly(baseUrl(), async (urls) => {
      const shared = await filesNamedIn(urls.filter((url) => isManifestUrl(url) && url !== own));
      return difference(urls, [own, ...difference(await filesNamedIn([own]), shared)]);
    });
  },
};
