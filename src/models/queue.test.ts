import { delay } from 'es-toolkit';
import { expect, it, onTestFinished, vi } from 'vitest';
import { WorkQueue } from './queue.ts';

it('starts a search at once, stops other work at the end of its run, and then keeps quiet for a while', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const queue = new WorkQueue();
  const log = [];
  const add = (priority) => queue.run(priority, async () => log.push(priority));
  void queue.run('indexing', async () => {
    await delay(10);
    log.push('first run');
    log.push(await queue.makeWay('indexing'));
    await delay(6000);
    log.push(await queue.makeWay('indexing'));
  });
  for (const priority of ['attachments', 'indexing', 'query', 'checking']) void add(priority);
  await vi.advanceTimersByTimeAsync(100);
  await add('query');
  expect(log.splice(0)).toEqual(['indexing', 'query', 'checking', 'first run', 'query']);
  await vi.runAllTimersAsync();
  expect(log).toEqual([{ isTyping: true }, { isTyping: false }, 'attachments']);
});

it('carries on after a job fails', async () => {
  const queue = new WorkQueue();
  const failed = queue.run('query', () => Promise.reject(new Error('broken')));
  const next = queue.run('query', async () => 'fine');
  await expect(failed).rejects.toThrow('broken');
  expect(await next).toBe('fine');
});
