import { DiaryError } from '../base/errors.ts';
import { type Bytes, fetchBytes, readCached } from './cache.ts';
import { toJson, urlOf } from './kept-packs.ts';
import { type BuildNews, buildPath, CAN_BUILD_HEADER, manifestPath } from './manifest.ts';
import { OFFERED_PACKS } from './registry.ts';

const failure = (message: string): DiaryError => new DiaryError('model-unavailable', message);

/** From the server, or else the kept one. The local server builds an optional pack that neither has. */
export async function fetchManifest(pack: string, onBuilding: (progress: string) => void): Promise<Bytes> {
  const address = urlOf(manifestPath(pack));
  if (!OFFERED_PACKS.some((name) => name === pack))
    return fetchBytes(address).catch(
      async (error: unknown) => (await readCached(address)) ?? Promise.reject(error),
    );

  const response = await fetch(address, { cache: 'no-store' }).catch(() => null);
  const served = response?.ok ? new Uint8Array(await response.arrayBuffer()) : null;
  const content = (await toJson(served)) ? served : await readCached(address);
  if (content) return content;
  if (!response) throw failure('The server cannot be reached. Start it, or go online.');
  if (!response.headers.has(CAN_BUILD_HEADER)) {
    throw failure(
      'This copy of Whenabouts does not include it. Run Whenabouts on your own computer, or ask whoever ' +
        `hosts this copy to build it with “npm run build -- --packs ${pack}”.`,
    );
  }
  await build(pack, onBuilding);
  return fetchBytes(address);
}

async function build(pack: string, onBuilding: (progress: string) => void): Promise<void> {
  const stopped = (): never => {
    throw failure('The server stopped while it was building it.');
  };
  const response = await fetch(urlOf(buildPath(pack)), { method: 'POST' }).catch(stopped);
  if (!response.ok || !response.body) throw failure(await response.text());
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ''; ; ) {
    const { done, value } = await reader.read().catch(stopped);
    if (done) return;
    const lines = (rest + value).split('\n');
    rest = lines.pop() ?? '';
    for (const news of lines.map((line) => JSON.parse(line) as BuildNews)) {
      if ('problem' in news) throw failure(news.problem);
      onBuilding(news.progress);
    }
  }
}
