import {
  allFiles,
  type Backend,
  MANIFEST_FILE,
  type Manifest,
  type ModelFile,
  parseManifest,
} from './manifest.ts';
import {
  type Bytes,
  type Download,
  type DownloadProgress,
  fetchBytes,
  isCached,
  type Obtained,
  obtainFiles,
  removeOtherFiles,
} from './model-cache.ts';
import type { ModelSource } from './open-encoder.ts';
import { RUNTIMES, type RuntimeBuild } from './runtimes.ts';

/** A worker's script lies in `assets/`, and the app may be served under any path. */
const BASE_URL = new URL('../', self.location.href).href;

export interface FetchedModel {
  source: ModelSource;
  runtime: RuntimeBuild;
  binary: Bytes;
  isStored: boolean;
}

/** The model, and the one runtime that this back end needs. */
export async function fetchModel(
  backend: Backend,
  onProgress: (progress: DownloadProgress) => void,
): Promise<FetchedModel> {
  const manifest = await fetchManifest();
  const files = allFiles(manifest).map(downloadOf);
  const obtainWith = async (runtime: RuntimeBuild): Promise<FetchedModel> =>
    assemble(manifest, runtime, await obtainFiles([...files, runtime.binary], onProgress));

  const fetched = await obtainWith(RUNTIMES[backend]).catch(async (error: unknown) => {
    // A device that loses its GPU while offline has only the WebGPU runtime, which can stand in.
    if (backend === 'webgpu' || !(await isCached(RUNTIMES.webgpu.binary))) throw error;
    return obtainWith(RUNTIMES.webgpu);
  });
  const kept = [...files, ...Object.values(RUNTIMES).map((runtime) => runtime.binary)].map(
    (file) => file.url,
  );
  await removeOtherFiles(BASE_URL, kept);
  return fetched;
}

async function fetchManifest(): Promise<Manifest> {
  const content = await fetchBytes(`${BASE_URL}models/${MANIFEST_FILE}`);
  // A host that answers every address with the page gives HTML, which is refused like any other non-manifest.
  return parseManifest(await new Response(content).json().catch(() => null));
}

function urlOf(file: ModelFile): string {
  return `${BASE_URL}models/${file.path}`;
}

function downloadOf(file: ModelFile): Download {
  return {
    url: urlOf(file),
    bytes: file.bytes,
    isSound: async (content) => (await sha256(content)) === file.sha256,
  };
}

async function sha256(content: Bytes): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', content));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

function assemble(manifest: Manifest, runtime: RuntimeBuild, { contents, isStored }: Obtained): FetchedModel {
  // Each file is handed over once, so that 50 MB do not stay in memory beside the runtime's own copy.
  const take = (url: string): Bytes => {
    const content = contents.get(url) as Bytes;
    contents.delete(url);
    return content;
  };
  const source = { manifest, read: async (file: ModelFile) => take(urlOf(file)) };
  return { source, runtime, binary: take(runtime.binary.url), isStored };
}
