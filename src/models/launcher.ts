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
  /** The most single-threaded workers that the cores can keep busy. */
  poolSize: number;
  guard: CrashGuard;
  spawn(): PackWorker<M>;
  /** Unloads other packs until this one fits in the memory budget. */
  makeRoom(): Promise<void>;
  report(change: Partial<PackStatus>): void;
}

/** On WebGPU, a start that fails is tried again without the first of `gpuFeatures`. */
export async function launch<M extends Model>(
  backend: Backend,
  ports: LauncherPorts<M>,
  gpuFeatures: GPUFeatureName[] = [],
): Promise<Running<M>> {
  await ports.guard.check(backend);
  const worker = ports.spawn();
  const { isPooled } = ports.task;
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
      threads = backend === 'wasm' && mayUseThreads && !isPooled ? ports.threads : 1;
      if (backend === 'wasm') ports.report({ threads: isPooled ? ports.poolSize : threads });
      await ports.makeRoom();
      return worker.start({ threads, gpuFeatures });
    });
    return { ...worker, facts, backend };
  } catch (error) {
    const hasFetched = !isFetching;
    isFetching = false;
    worker.stop();
    ports.report({ download: null });
    if (threads > 1 && isOutOfMemory(error)) return launch(backend, { ...ports, threads: 1 });
    if (hasFetched && gpuFeatures.length > 0) return launch(backend, ports, gpuFeatures.slice(1));
    throw error;
  }
}

/** Times a back end in a worker of its own. A pool is taken to multiply that worker's pace. */
export async function tryOut<M extends Model>(
  backend: Backend,
  ports: LauncherPorts<M>,
  gpuFeatures?: GPUFeatureName[],
): Promise<DeviceTest[Backend]> {
  const { measure, isPooled } = ports.task;
  if (!measure) return { problem: 'This model runs only on the processor.' };
  try {
    const running = await launch(backend, ports, gpuFeatures);
    const speed = await running
      .call('checking', (model) => measure(running.facts, model))
      .finally(() => running.stop());
    const workers = isPooled && backend === 'wasm' ? ports.poolSize : 1;
    return { ...speed, passagesPerSecond: workers * speed.passagesPerSecond };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}
