import { appendFile, cp, mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { APP_DIR } from '../../tools/app/build.ts';
import { mediaTypeOf } from '../../tools/serve/files.ts';
import { listenLocally } from '../../tools/serve/server.ts';

const SUB_PATH = '/my/diary/';

/** The least that a static host does: a copy of the build under a sub-path, with no headers and no routes. */
export async function startPlainHost() {
  const folder = await mkdtemp(join(tmpdir(), 'whenabouts-host-'));
  await cp(APP_DIR, folder, { recursive: true });
  const requested: string[] = [];
  const server = await listenLocally((request, response) => {
    const { pathname } = new URL(request.url ?? '/', 'http://localhost');
    requested.push(pathname);
    const file = pathname.startsWith(SUB_PATH) ? pathname.slice(SUB_PATH.length) || 'index.html' : 'missing';
    readFile(join(folder, file)).then(
      (content) =>
        response
          .writeHead(200, { 'Content-Type': mediaTypeOf(file), 'Cache-Control': 'no-store' })
          .end(content),
      () => response.writeHead(404).end(),
    );
  }, 0);
  return {
    url: server.url + SUB_PATH,
    requested,
    /** Publishes a version whose page has `<meta name="edition">`. */
    async release() {
      await appendFile(join(folder, 'index.html'), '<meta name="edition" content="next">');
      const worker = await readFile(join(folder, 'sw.js'), 'utf8');
      const entry = /\{[^{}]*"url":"index\.html"[^{}]*\}/.exec(worker)?.[0];
      if (!entry) throw new Error('The service worker does not list the page.');
      await rm(join(folder, 'sw.js'));
      await appendFile(
        join(folder, 'sw.js'),
        worker.replace(entry, '{"url":"index.html","revision":"next"}'),
      );
    },
    async stop() {
      await server.close();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
