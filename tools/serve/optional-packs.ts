import { EventEmitter } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { messageOf } from '../../src/base/errors.ts';
import { type BuildNews, buildPath, CAN_BUILD_HEADER, manifestPath } from '../../src/models/manifest.ts';
import { OFFERED_PACKS, type OfferedPack } from '../../src/models/registry.ts';
import { ensurePack, type ModelOptions, refreshPack } from '../model/build.ts';

/** Any other name may be a stranger's, pointed at this computer. */
const LOCAL_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/;

interface Build {
  progress: EventEmitter;
  lastLine: string;
  ended: Promise<void>;
}

/** A build downloads gigabytes, so no other site's page may start one. */
function isFromOwnPage({ headers: { host = '', origin } }: IncomingMessage): boolean {
  return LOCAL_HOST.test(host) && origin === `http://${host}`;
}

/** Builds an optional pack when the page first asks for it. */
export class OptionalPacks {
  readonly folder: string;
  readonly #options: ModelOptions;
  readonly #builds = new Map<OfferedPack, Build>();

  constructor(folder: string, options: ModelOptions = {}) {
    this.folder = folder;
    this.#options = options;
  }

  /** Returns whether it has answered the request. */
  async answer(request: IncomingMessage, response: ServerResponse): Promise<boolean> {
    const packAt = (pathOf: (pack: string) => string): OfferedPack | undefined =>
      OFFERED_PACKS.find((pack) => request.url === `/models/${pathOf(pack)}`);
    const [wanted, ordered] = [packAt(manifestPath), packAt(buildPath)];
    if (request.method === 'GET' && wanted && !(await refreshPack(wanted, this.folder, this.#options))) {
      response.writeHead(404, { [CAN_BUILD_HEADER]: 'yes' }).end();
      return true;
    }
    if (request.method !== 'POST' || !ordered) return false;
    response.setHeader('Content-Type', 'text/plain; charset=utf-8');
    if (isFromOwnPage(request))
      await this.#follow(this.#builds.get(ordered) ?? this.#start(ordered), response);
    else
      response.writeHead(403).end('The server builds a model only for its own page, opened at localhost.\n');
    return true;
  }

  /** It goes on if the page leaves, and a page that asks meanwhile follows the same one. */
  #start(pack: OfferedPack): Build {
    const report = (line: string): void => {
      console.error(line);
      build.lastLine = line;
      build.progress.emit('line', line);
    };
    const ended = ensurePack(pack, this.folder, { ...this.#options, report }).finally(() =>
      this.#builds.delete(pack),
    );
    const build: Build = { progress: new EventEmitter().setMaxListeners(0), lastLine: 'Starting…', ended };
    this.#builds.set(pack, build);
    return build;
  }

  async #follow({ progress, lastLine, ended }: Build, response: ServerResponse): Promise<void> {
    const send = (news: BuildNews): void => void response.write(`${JSON.stringify(news)}\n`);
    const tell = (line: string): void => send({ progress: line });
    tell(lastLine);
    progress.on('line', tell);
    await ended.catch((error: unknown) => send({ problem: messageOf(error) }));
    response.end();
  }
}
