import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { appListener, type Folders } from './files.ts';

export const DEFAULT_PORT = 4747;

export interface RunningServer {
  url: string;
  port: number;
  close(): Promise<void>;
}

export function portFrom(text: string | undefined): number {
  if (text === undefined || text === '') return DEFAULT_PORT;
  const port = Number(text);
  if (/^\d+$/.test(text) && port >= 1 && port <= 65_535) return port;
  throw new Error(`PORT must be a whole number from 1 to 65535, not "${text}".`);
}

function explained(error: NodeJS.ErrnoException, port: number): Error {
  if (error.code === 'EACCES')
    return new Error(`This account may not use port ${port}. Set PORT to one above 1023.`);
  if (error.code !== 'EADDRINUSE') return error;
  return new Error(
    `Port ${port} is already in use. If that is Whenabouts, open http://localhost:${port}; otherwise stop the other program.\n` +
      'A diary belongs to its address, so on another port (set with PORT) it would look empty.',
  );
}

async function stop(server: Server): Promise<void> {
  const closed = once(server.close(), 'close');
  server.closeAllConnections();
  await closed;
}

/** Listens on loopback only, in both families, since `localhost` may mean either. Port 0 takes a free one. */
export async function listenLocally(listener: RequestListener, wantedPort: number): Promise<RunningServer> {
  const servers: Server[] = [];
  const close = async (): Promise<void> => {
    await Promise.all(servers.splice(0).map(stop));
  };
  let port = wantedPort;
  for (const host of ['127.0.0.1', '::1']) {
    const server = createServer(listener);
    try {
      await once(server.listen(port, host), 'listening');
      servers.push(server);
      port = (server.address() as AddressInfo).port;
    } catch (cause) {
      const error = cause as NodeJS.ErrnoException;
      const lacksIpv6 = host === '::1' && error.code !== 'EADDRINUSE';
      if (lacksIpv6) continue;
      await close();
      throw explained(error, port);
    }
  }
  return { url: `http://localhost:${port}`, port, close };
}

export async function freePort(): Promise<number> {
  const probe = await listenLocally(() => {}, 0);
  await probe.close();
  return probe.port;
}

export function serveApp(folders: Folders, port: number): Promise<RunningServer> {
  return listenLocally(appListener(folders), port);
}

/** Serves on `PORT` until interrupted. The port is tried first, so that a taken one does not cost a build. */
export async function serveUntilStopped(prepare: () => Promise<Folders>): Promise<void> {
  const port = portFrom(process.env.PORT);
  await (await listenLocally((_, response) => response.destroy(), port)).close();
  const { url } = await serveApp(await prepare(), port);
  console.log(`Whenabouts is at ${url}\nPress Ctrl+C to stop. Your diary stays in the browser.`);
}
