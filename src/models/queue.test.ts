import { expect, it, onTestFinished, vi } from 'vitest';
import { WorkQueue } from './queue.ts';

it('runs one job at a time, lets a search in between two runs, and then keeps quiet for a while', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const queue = new WorkQueue();
  const log = [];
  const add = (priority) => queue.run(priority, async () => log.push(priority));
  void queue.run('indexing', async () => {
    for (const priority of ['attachments', 'indexing', 'checking', 'query']) void add(priority);
    await new Promise((resume) => setTimeout(resume, 10));
    log.push('first run');
    await queue.makeWay();
    log.push('second run');
  });
  await vi.advanceTimersByTimeAsync(100);
  await add('query');
  expect(log.splice(0)).toEqual(['first run', 'query', 'checking', 'query']);
  await vi.runAllTimersAsync();
  expect(log).toEqual(['second run', 'indexing', 'attachments']);
});

it('carries on after a job fails', async () => {
  const queue = new WorkQueue();
  const failed = queue.run('query', () => Promise.reject(new Error('broken')));
  const next = queue.run('query', async () => 'fine');
  await expect(failed).rejects.toThrow('broken');
  expect(await next).toBe('fine');
});
