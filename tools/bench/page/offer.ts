export type Steps = Record<string, (...args: never[]) => unknown>;

/** Makes a page's steps callable from the driver. */
export function offer<T extends Steps>(steps: T): T {
  Object.assign(globalThis, { bench: steps });
  return steps;
}

/** The memory of the page and its workers after garbage collection, without any WASM memory. */
export async function memoryBytes(): Promise<number> {
  const measuring = performance as unknown as {
    measureUserAgentSpecificMemory(): Promise<{ bytes: number }>;
  };
  return (await measuring.measureUserAgentSpecificMemory()).bytes;
}
