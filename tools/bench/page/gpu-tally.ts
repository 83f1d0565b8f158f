/** What has been asked of the GPU since the last look. */
export interface GpuTally {
  dispatches: number;
  bytesReadBack: number;
}

// This runs ahead of the encoder's script, and of the peer's.
let tally: GpuTally = { dispatches: 0, bytesReadBack: 0 };

function counted<Owner extends object>(
  owner: Owner,
  name: keyof Owner,
  count: (self: Owner, args: number[]) => void,
): void {
  const apply = (method: CallableFunction, self: Owner, args: number[]): unknown => {
    count(self, args);
    return Reflect.apply(method, self, args);
  };
  Object.assign(owner, { [name]: new Proxy(owner[name] as CallableFunction, { apply }) });
}

for (const name of ['dispatchWorkgroups', 'dispatchWorkgroupsIndirect'] as const)
  counted(GPUComputePassEncoder.prototype, name, () => void (tally.dispatches += 1));
counted(GPUBuffer.prototype, 'mapAsync', (buffer, [_mode, offset = 0, bytes = buffer.size - offset]) => {
  tally.bytesReadBack += bytes;
});

function takeGpuTally(): GpuTally {
  const taken = tally;
  tally = { dispatches: 0, bytesReadBack: 0 };
  return taken;
}

Object.assign(globalThis, { takeGpuTally });
