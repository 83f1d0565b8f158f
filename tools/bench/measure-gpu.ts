import { existsSync } from 'node:fs';
import type { DiaryRow } from '../../src/formats/jsonl.ts';
import { Browser, type Stage } from './browser.ts';
import { inputsOf } from './corpus.ts';
import { openNodeMiniLm } from './install-peers.ts';
import { measureThroughput, type Race } from './measure-encoder.ts';
import type { GpuTally } from './page/gpu-tally.ts';
import type { GpuResult } from './results.ts';

/** Headless Chromium on Linux finds a card only through Vulkan. Where there is none, asking for that can hang it. */
const VULKAN_FLAGS = ['--use-angle=vulkan', '--enable-features=Vulkan', '--disable-vulkan-surface'];
const LINUX_CARDS = ['/dev/dri', '/dev/nvidiactl'];

/** A software adapter takes seconds for one passage. */
const RACES = {
  hardware: { rounds: 5, passages: 1024, peerBatchSizes: [8, 32, 64, 128] },
  software: { rounds: 1, passages: 1, peerBatchSizes: [1] },
} satisfies Record<string, Partial<Race>>;

const TAKE_TALLY = 'takeGpuTally()';

/** Counts what one run asks of the GPU, and then times indexing there beside the peer. */
export function measureGpu(stage: Stage, source: DiaryRow[]): Promise<GpuResult> {
  stage.server.encoder = 'counted';
  const flags = [
    '--enable-unsafe-webgpu',
    ...(LINUX_CARDS.some((path) => existsSync(path)) ? VULKAN_FLAGS : []),
  ];
  const inputs = inputsOf(source);

  return Browser.using({ ...stage, flags }, 'gpu', async (browser) => {
    const encoder = await browser.open('encoder-bench');
    const gpu = await encoder.probeGpu();
    if (gpu.kind === 'none') throw new Error(`WebGPU cannot be measured here. ${gpu.reason}`);
    const dtype = gpu.features.includes('shader-f16') ? 'fp16' : 'fp32';
    await openNodeMiniLm(dtype);

    console.error('Counting the dispatches of one run…');
    await encoder.open('webgpu', gpu.features);
    const [worker] = encoder.page.workers();
    if (!worker) throw new Error('The encoder’s worker was not found.');
    await worker.evaluate(TAKE_TALLY);
    await encoder.passageMs(inputs[0] as string);
    const run = await worker.evaluate<GpuTally>(TAKE_TALLY);
    if (run.dispatches === 0) throw new Error('The encoder dispatched nothing to the GPU.');
    await encoder.page.close();

    console.error('Indexing beside Transformers.js…');
    const race = { ...RACES[gpu.kind], backend: 'webgpu', dtype } as const;
    const { peer, ...throughput } = await measureThroughput(browser, source, race);
    await peer.page.evaluate(stage.scripts['gpu-tally']);
    await peer.embed(inputs.slice(0, 1), 1);
    const peerRun = await peer.page.evaluate<GpuTally>(TAKE_TALLY);
    return { adapter: gpu, dtype, sourcePassages: inputs.length, ...throughput, run, peerRun };
  });
}
