import {
  type Bytes,
  type Download,
  keep,
  keepOnly,
  type Obtained,
  obtainFiles,
  readCached,
} from './cache.ts';
import { fetchManifest } from './fetch-manifest.ts';
import { baseUrl, filesNamedIn, isManifestUrl, toJson, urlOf } from './kept-packs.ts';
import {
  filesOf,
  ManifestSchema,
  type ModelFile,
  manifestPath,
  type PackSource,
  parseManifest,
} from './manifest.ts';
import { ALWAYS_LOADED } from './registry.ts';
import { RUNTIME_BUILDS, type RuntimeBuild } from './runtime-builds.ts';
import type { Backend, DownloadProgress } from './status.ts';

export interface FetchedPack extends Obtained {
  backend: Backend;
  source: PackSource;
  build: RuntimeBuild;
}

/** A pack's files, and the one build of the runtime that this back end needs. */
export async function fetchPack(
  pack: string,
  backend: Backend,
  onProgress: (progress: DownloadProgress) => void,
): Promise<FetchedPack> {
  const address = urlOf(manifestPath(pack));
  const content = await fetchManifest(pack, (building) =>
    onProgress({ doneBytes: 0, totalBytes: 0, building }),
  );
  const manifest = parseManifest(ManifestSchema, await toJson(content));
  // Kept before its files are, so that another pack's tidying leaves them alone.
  await keep(address, content);

  const files = filesOf(manifest).map(downloadOf);
  const obtainWith = async (build: RuntimeBuild): Promise<FetchedPack> => {
    const obtained = await obtainFiles([...files, build.binary], onProgress);
    const read = async (file: ModelFile): Promise<Bytes> => obtained.contents.get(urlOf(file.path)) as Bytes;
    return { ...obtained, backend, build, source: { manifest, read } };
  };
  const fetched = await obtainWith(RUNTIME_BUILDS[backend]).catch(async (error: unknown) => {
    // A device that loses its GPU while offline has only the WebGPU runtime, which can stand in.
    if (backend === 'webgpu' || !(await readCached(RUNTIME_BUILDS.webgpu.binary.url))) throw error;
    return obtainWith(RUNTIME_BUILDS.webgpu);
  });

  await keepOnly(baseUrl(), (urls) => inUse(urls, manifest));
  return fetched;
}

/** The kept manifests, the files that they name, and this release's runtimes. */
async function inUse(urls: string[], own: unknown): Promise<string[]> {
  // Until every pack that all devices have is listed, any file might be one of theirs.
  if (!ALWAYS_LOADED.every((name) => urls.includes(urlOf(manifestPath(name))))) return urls;
  const listings = urls.filter(isManifestUrl);
  const files = [...filesOf(own).map(({ path }) => urlOf(path)), ...(await filesNamedIn(listings))];
  return [...listings, ...files, ...Object.values(RUNTIME_BUILDS).map(({ binary }) => binary.url)];
}

function downloadOf({ path, bytes, sha256 }: ModelFile): Download {
  const isSound = async (content: Bytes): Promise<boolean> => {
    const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', content));
    return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('') === sha256;
  };
  return { url: urlOf(path), bytes, isSound };
}
