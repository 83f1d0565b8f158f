import { readdir, readFile } from 'node:fs/promises';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { messageOf } from '../../src/base/errors.ts';
import { SECURITY_HEADERS } from '../../src/pwa/headers.ts';
import { ASSET_CACHING, appListener, mediaTypeOf } from '../serve/files.ts';
import { listenLocally, type RunningServer } from '../serve/server.ts';
import type { ScriptName, Scripts } from './bundle.ts';
import { PEER_MODELS_DIR, PEER_MODULES_DIR } from './install-peers.ts';
import type { Materials } from './materials.ts';
import type { WorkerScripts } from './page/engine-link.ts';

export interface BenchServer extends RunningServer {
  /** Which script the app is given as the workers of its encoder and its reader. `counted` is real, with a tally. */
  encoder: 'real' | 'counted' | 'stand-in';
}

async function findWorkers(appDir: string): Promise<WorkerScripts> {
  const assets = await readdir(join(appDir, 'assets'));
  const find = (stem: string): string => {
    const name = assets.find((asset) => asset.startsWith(`${stem}-`) && asset.endsWith('.js'));
    if (!name) throw new Error(`The build has no assets/${stem}-*.js.`);
    return `/assets/${name}`;
  };
  return { engine: find('worker'), encoder: find('encoder-worker'), reader: find('reader-worker') };
}

function send(response: ServerResponse, extension: string, body: string | Buffer, status = 200): void {
  const headers = {
    ...SECURITY_HEADERS,
    'Content-Type': mediaTypeOf(`file.${extension}`),
    'Cache-Control': 'no-store',
  };
  response.writeHead(status, headers).end(body);
}

/** As the app's server sends a script, so that its size on the wire and its caching are the same. */
function sendAsAsset(response: ServerResponse, gzipped: Buffer): void {
  const headers = {
    ...SECURITY_HEADERS,
    'Content-Type': mediaTypeOf('file.js'),
    'Content-Encoding': 'gzip',
    'Cache-Control': ASSET_CACHING,
  };
  response.writeHead(200, headers).end(gzipped);
}

/** Serves the production build as `npm start` does, with the benchmark's pages under `/bench`. */
export async function serveBench(
  appDir: string,
  scripts: Scripts,
  materials: Pick<Materials, 'answers'>,
): Promise<BenchServer> {
  const workers = await findWorkers(appDir);
  const engine = gzipSync(
    `${scripts['wasm-tally']};\n${await readFile(join(appDir, workers.engine), 'utf8')}`,
  );
  const answers: Materials['answers'] = { ...materials.answers, workers: () => JSON.stringify(workers) };
  const app = appListener({ app: appDir });
  const folders: Record<string, RequestListener> = {
    modules: appListener({ app: PEER_MODULES_DIR }),
    models: appListener({ app: PEER_MODELS_DIR }),
  };

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.url === workers.engine) return sendAsAsset(response, engine);
    if (request.url === workers.encoder || request.url === workers.reader) {
      if (server.encoder === 'stand-in') return send(response, 'js', scripts['stand-in']);
      const tally = server.encoder === 'counted' ? `${scripts['gpu-tally']};\n` : '';
      return send(response, 'js', tally + (await readFile(join(appDir, request.url), 'utf8')));
    }
    const [, kind, name = ''] = /^\/bench\/(\w+)\/(.*)/.exec(request.url ?? '') ?? [];
    if (kind === undefined) return app(request, response);
    if (kind === 'page')
      return send(response, 'html', `<!doctype html><body><script src="../script/${name}"></script>`);
    if (kind === 'script') return send(response, 'js', scripts[name as ScriptName]);
    if (kind === 'ask' && answers[name])
      return send(response, 'json', await answers[name]((await json(request)) as never));
    request.url = `/${name}`;
    return (folders[kind] ?? app)(request, response);
  }

  const running = await listenLocally((request, response) => {
    respond(request, response).catch((error: unknown) => send(response, 'txt', messageOf(error), 500));
  }, 0);
  const server: BenchServer = { ...running, encoder: 'stand-in' };
  return server;
}
