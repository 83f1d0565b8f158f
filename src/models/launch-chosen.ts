import { messageOf } from '../base/errors.ts';
import { chooseBackends } from './device/choose-backends.ts';
import type { DeviceRecords } from './device/device-record.ts';
import type { GpuSupport } from './device/gpu.ts';
import { type LauncherPorts, launch, type Running, tryOut } from './launcher.ts';
import type { DeviceTest, PackStatus, Roles } from './status.ts';
import type { Model } from './tasks.ts';

type Ports<M extends Model> = LauncherPorts<M> & { records: DeviceRecords };

export async function timeBoth<M extends Model>(gpu: GpuSupport, ports: Ports<M>): Promise<DeviceTest> {
  const problem =
    gpu.kind === 'none' ? gpu.reason : 'The browser offers only an imitation of a graphics card.';
  const webgpu = gpu.kind === 'hardware' ? await tryOut('webgpu', ports, gpu.features) : { problem };
  return { wasm: await tryOut('wasm', ports), webgpu };
}

/** At first use. A failure may pass, so it is not kept, and the next visit tries again. */
async function timeFirst<M extends Model>(
  features: GPUFeatureName[],
  ports: Ports<M>,
): Promise<Partial<PackStatus>> {
  const webgpu = await tryOut('webgpu', ports, features);
  if ('problem' in webgpu) return { gpuProblem: webgpu.problem };
  const test = { wasm: await tryOut('wasm', ports), webgpu };
  if (!('problem' in test.wasm)) await ports.records.update({ test });
  return { test };
}

/** Starts a worker on the back end that suits each job, or one for both. WASM stands in for a GPU that fails. */
export async function launchChosen<M extends Model>(
  status: PackStatus,
  ports: Ports<M>,
): Promise<Roles<Running<M>>> {
  const features = status.gpu && status.gpu.kind !== 'none' ? status.gpu.features : [];
  const chosen = chooseBackends(status);
  if (!chosen) {
    const found = await timeFirst(features, ports);
    ports.report(found);
    return launchChosen({ ...status, ...found }, ports);
  }

  const { indexing, queries } = chosen;
  const giveUpGpu = (error: unknown): undefined => {
    ports.report({ gpuProblem: messageOf(error) });
  };
  const wantsGpu = [indexing, queries].includes('webgpu');
  const gpu = wantsGpu ? await launch('webgpu', ports, features).catch(giveUpGpu) : undefined;
  if (gpu && indexing === queries) return { indexing: gpu, queries: gpu };

  const wasm = await launch('wasm', ports).catch((error: unknown) => {
    gpu?.stop();
    throw error;
  });
  const workers = { wasm, webgpu: gpu ?? wasm };
  return { indexing: workers[indexing], queries: workers[queries] };
}
