import type { Started } from '../../encoder/protocol.ts';
import { messageOf } from '../../memory/errors.ts';
import { type CrashGuard, isOutOfMemory } from './crash-guard.ts';
import { measureSpeed } from './measure-speed.ts';
import type { Backend, DeviceTest, EncoderStatus } from './status.ts';
import type { EncoderWorker } from './worker-client.ts';

/** A worker that has passed its self-check. */
export interface Running extends EncoderWorker, Started {
  backend: Backend;
}

export interface LauncherPorts {
  spawn(): EncoderWorker;
  threads: number;
  guard: CrashGuard;
  report(change: Partial<EncoderStatus>): void;
}

export async function launch(backend: Backend, ports: LauncherPorts): Promise<Running> {
  await ports.guard.check(backend);
  const worker = ports.spawn();
  let isFetching = true;
  let threads = 1;
  try {
    // Outside the guard: leaving during a long download is no crash.
    const isStored = await worker.fetch(backend, (download) => {
      // Progress travels on a channel of its own, and can arrive after the answer.
      if (isFetching) ports.report({ download });
    });
    isFetching = false;
    ports.report({ download: null, isStored });
    const started = await ports.guard.run(backend, (mayUseThreads) => {
      threads = backend === 'wasm' && mayUseThreads ? ports.threads : 1;
      if (backend === 'wasm') ports.report({ threads });
      return worker.start({ threads });
    });
    return { ...worker, ...started, backend };
  } catch (error) {
    isFetching = false;
    worker.stop();
    ports.report({ download: null });
    if (threads > 1 && isOutOfMemory(error)) return launch(backend, { ...ports, threads: 1 });
    throw error;
  }
}

/** Times a back end in a worker of its own. */
export async function tryOut(backend: Backend, ports: LauncherPorts): Promise<DeviceTest[Backend]> {
  try {
    const running = await launch(backend, ports);
    return await measureSpeed(running).finally(() => running.stop());
  } catch (error) {
    return { problem: messageOf(error) };
  }
}
