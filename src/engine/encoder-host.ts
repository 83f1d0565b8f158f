import { probeGpu } from '../encoder/gpu.ts';
import type { DeviceStore } from '../store/types.ts';
import { threadsFor } from './encoder/choose-backends.ts';
import { Supervisor } from './encoder/supervisor.ts';
import { spawnEncoderWorker } from './encoder/worker-client.ts';
import { holdLock } from './locks.ts';

const STARTING_LOCK = 'whenabouts-model-starting';

export type { EncoderStatus } from './encoder/status.ts';
export type EncoderHost = Pick<Supervisor, keyof Supervisor>;

/** The encoder as the engine sees it. `onChange` is called whenever its status changes. */
export function createEncoderHost(device: DeviceStore, onChange: () => void): EncoderHost {
  return new Supervisor({
    device,
    onChange,
    probeGpu,
    spawn: spawnEncoderWorker,
    threads: threadsFor(navigator.hardwareConcurrency, crossOriginIsolated),
    takeTurn: () => holdLock(STARTING_LOCK, 'exclusive'),
  });
}
