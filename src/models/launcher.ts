import { messageOf } from '../base/errors.ts';
import { type CrashGuard, isOutOfMemory } from './device/crash-guard.ts';
import type { Backend, DeviceTest, PackStatus } from './status.ts';
import type { Facts, Model, Task } from './tasks.ts';
import type { PackWorker } from './worker-client.ts';

/** A worker that has passed its self-check. */
export interface Running<M> extends PackWorker<M> {
  backend: Backend;
  facts: Facts<M>;
}

export interface LauncherPorts<M extends Model> {
  name: string;
  task: Task<M>;
  threads: number;
  guard: CrashGuard;
  spawn(): PackWorker<M>;
  /** Unloads other packs until this one fits in the memory budget. */
  makeRoom(): Promise<void>;
  report(change: Partial<PackStatus>): void;
}

export async function launch<M extends Model>(
  backend: Backend,
  ports: LauncherPorts<M>,
): Promise<Running<M>> {
  await ports.guard.check(backend);
  const worker = ports.spawn();
  let isFetching = true;
  let threads = 1;
  try {
    // Outside the guard: leaving during a long download is no crash.
    const isStored = await worker.fetch(ports.name, backend, (download) => {
      // Progress travels on a channel of its own, and can arrive after the answer.
      if (isFetching) ports.report({ download });
    });
    isFetching = false;
    ports.report({ download: null, isStored });
    const facts = await ports.guard.run(backend, async (mayUseThreads) => {
      threads = backend === 'wasm' && mayUseThreads ? ports.threads : 1;
      if (backend === 'wasm') ports.report({ threads });
      await ports.makeRoom();
      return worker.start({ threads });
    });
    return { ...worker, facts, backend };
  } catch (error) {
    isFetching = false;
    worker.stop();
    ports.report({ download: null });
    if (threads > 1 && isOutOfMemory(error)) return launch(backend, { ...ports, threads: 1 });
    throw error;
  }
}

/** Times a back end in a worker of its own. */
export async function tryOut<M extends Model>(
  backend: Backend,
  ports: LauncherPorts<M>,
): Promise<DeviceTest[Backend]> {
  const { measure } = ports.task;
  if (!measure) return { problem: 'This model runs only on the processor.' };
  try {
    const running = await launch(backend, ports);
    return await running
      .call('checking', (model) => measure(running.facts, model))
      .finally(() => running.stop());
  } catch (error) {
    return { problem: messageOf(error) };
  }
}
