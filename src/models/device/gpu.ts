/** `software` is an adapter that only imitates a GPU, a hundred times slower than WASM. */
export type GpuSupport =
  { kind: 'hardware' | 'software'; features: GPUFeatureName[] } | { kind: 'none'; reason: string };

/** ONNX Runtime's fused attention gives wrong values with narrower subgroups (onnxruntime-web 1.30). */
const LEAST_SUBGROUP = 8;
/** The runtime sizes its kernels by these, and a device gets only the lowest unless it asks. */
const LIMITS = [
  'maxBufferSize',
  'maxStorageBufferBindingSize',
  'maxStorageBuffersPerShaderStage',
  'maxComputeWorkgroupStorageSize',
  'maxComputeInvocationsPerWorkgroup',
  'maxComputeWorkgroupSizeX',
  'maxComputeWorkgroupSizeY',
  'maxComputeWorkgroupSizeZ',
] as const;
const NO_ADAPTER = 'The browser offers no graphics card.';

function none(reason: string): GpuSupport {
  return { kind: 'none', reason };
}

function requestAdapter(): Promise<GPUAdapter | null> {
  return navigator.gpu.requestAdapter({ powerPreference: 'high-performance' }).catch(() => null);
}

export async function probeGpu(): Promise<GpuSupport> {
  // ONNX Runtime's GPU builds have exhausted memory and crashed WebKit (onnxruntime#26827, #27584).
  if (/AppleWebKit/.test(navigator.userAgent) && !/Chrome\//.test(navigator.userAgent)) {
    return none('WebGPU is not yet dependable in Safari or on iOS.');
  }
  if (!('gpu' in navigator)) return none('This browser has no WebGPU.');
  // The build that does without promise integration is too large for some static hosts.
  if (!('Suspending' in WebAssembly)) return none('This browser is too old to run the model on WebGPU.');

  const adapter = await requestAdapter();
  if (!adapter) return none(NO_ADAPTER);
  const { isFallbackAdapter, subgroupMinSize } = adapter.info;
  const wanted: GPUFeatureName[] =
    subgroupMinSize >= LEAST_SUBGROUP ? ['shader-f16', 'subgroups'] : ['shader-f16'];
  const features = wanted.filter((feature) => adapter.features.has(feature));
  return { kind: isFallbackAdapter ? 'software' : 'hardware', features };
}

/** The runtime and the encoder use whichever features the device has. */
export async function openGpu(features: GPUFeatureName[]): Promise<GPUDevice> {
  const adapter = await requestAdapter();
  if (!adapter) throw new Error(NO_ADAPTER);
  return adapter.requestDevice({
    requiredFeatures: features,
    requiredLimits: Object.fromEntries(LIMITS.map((name) => [name, adapter.limits[name]])),
  });
}
