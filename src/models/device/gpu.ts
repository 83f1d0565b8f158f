/** `software` is an adapter that only imitates a GPU, a hundred times slower than WASM. */
export type GpuSupport =
  { kind: 'hardware' | 'software'; isSlowToAnswer?: boolean } | { kind: 'none'; reason: string };

function none(reason: string): GpuSupport {
  return { kind: 'none', reason };
}

export async function probeGpu(): Promise<GpuSupport> {
  // ONNX Runtime's GPU builds have exhausted memory and crashed WebKit (onnxruntime#26827, #27584).
  if (/AppleWebKit/.test(navigator.userAgent) && !/Chrome\//.test(navigator.userAgent)) {
    return none('WebGPU is not yet dependable in Safari or on iOS.');
  }
  if (!('gpu' in navigator)) return none('This browser has no WebGPU.');
  // The build that does without promise integration is too large for some static hosts.
  if (!('Suspending' in WebAssembly)) return none('This browser is too old to run the model on WebGPU.');

  const adapter = await navigator.gpu.requestAdapter().catch(() => null);
  if (!adapter) return none('The browser offers no graphics card.');
  // Firefox looks for the GPU's results only every 100 ms (Mozilla bug 1870699).
  const isSlowToAnswer = /Firefox\//.test(navigator.userAgent);
  return { kind: adapter.info.isFallbackAdapter ? 'software' : 'hardware', isSlowToAnswer };
}
