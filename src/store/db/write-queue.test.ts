import { afterEach, expect, it, vi } from 'vitest';
import { politeBatches, urgently } from './write-queue.ts';

/** Node 20 has no Web Locks. An exclusive request here only waits for the shared holders. */
function stubLocks() {
  const holders = new Set<Promise<unknown>>();
  const request = async (_name, ...rest) => {
    const [work, options = {}] = rest.reverse();
    if (options.mode === 'shared') {
      const held = work({}).then(() => holders.delete(held));
      return holders.add(held);
    }
    if (options.ifAvailable) return work(holders.size > 0 ? null : {});
    await Promise.all(holders);
    return work({});
  };
  vi.stubGlobal('navigator', { locks: { request } });
}

afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

it('holds bulk work back for a save in another tab, and keeps its steps short while someone writes', async () => {
  stubLocks();
  vi.useFakeTimers();
  vi.resetModules();
  const otherTab = await import('./write-queue.ts');
  const batches = politeBatches(Array.from({ length: 1000 }));
  expect((await batches.next()).value).toHaveLength(250);

  const order: string[] = [];
  void otherTab.urgently(() => new Promise((saved) => setTimeout(saved, 100)).then(() => order.push('save')));
  const next = batches.next().finally(() => order.push('batch'));
  await vi.advanceTimersByTimeAsync(100);
  expect((await next).value).toHaveLength(10);
  expect(order).toEqual(['save', 'batch']);

  await vi.advanceTimersByTimeAsync(6000);
  expect((await batches.next()).value).toHaveLength(250);
});

it('lets bulk work go on after a save that failed', async () => {
  stubLocks();
  await expect(urgently(() => Promise.reject(new Error('Disk full')))).rejects.toThrow('Disk full');
  expect((await politeBatches([1]).next()).value).toEqual([1]);
});
