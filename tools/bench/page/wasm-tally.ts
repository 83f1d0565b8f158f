/**
 * Chromium's measure of a page's memory leaves out WASM memories, and the app keeps its vectors in one. This
 * runs ahead of the engine's script and notes each memory, so that they can be added.
 */
const memories: WeakRef<WebAssembly.Memory>[] = [];

WebAssembly.Memory = class extends WebAssembly.Memory {
  constructor(descriptor: WebAssembly.MemoryDescriptor) {
    super(descriptor);
    memories.push(new WeakRef(this));
  }
};

function wasmBytes(): number {
  return memories.reduce((sum, memory) => sum + (memory.deref()?.buffer.byteLength ?? 0), 0);
}

Object.assign(globalThis, { wasmBytes });
