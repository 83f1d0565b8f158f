import gpuScript from 'onnxruntime-web/ort-wasm-simd-threaded.jspi.mjs?url';
import gpuBinary from 'onnxruntime-web/ort-wasm-simd-threaded.jspi.wasm?url';
import plainScript from 'onnxruntime-web/ort-wasm-simd-threaded.mjs?url';
import plainBinary from 'onnxruntime-web/ort-wasm-simd-threaded.wasm?url';
import type { Download } from './cache.ts';
import type { Backend } from './status.ts';

export interface RuntimeBuild {
  binary: Download;
  scriptUrl: string;
  load(): Promise<typeof import('onnxruntime-web')>;
}

function binaryAt(path: string, roughBytes: number): Download {
  return {
    url: new URL(path, self.location.href).href,
    bytes: roughBytes,
    isSound: async (content) => WebAssembly.validate(content),
  };
}

/** The build of onnxruntime-web for each back end. The WebGPU one can run the WASM graph too. */
export const RUNTIME_BUILDS: Record<Backend, RuntimeBuild> = {
  wasm: {
    binary: binaryAt(plainBinary, 14_200_000),
    scriptUrl: plainScript,
    load: () => import('onnxruntime-web/wasm'),
  },
  webgpu: {
    binary: binaryAt(gpuBinary, 16_800_000),
    scriptUrl: gpuScript,
    load: () => import('onnxruntime-web/jspi'),
  },
};
