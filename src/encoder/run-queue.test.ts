import { setImmediate as tick } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { RunQueue } from './run-queue.ts';

it('runs one job at a time, and a query after the passage in hand', async () => {
  const queue = new RunQueue();
  const log = [];
  const job = (name, meanwhile?) => async () => {
    log.push(`start ${name}`);
    meanwhile?.();
    await tick();
    log.push(`end ${name}`);
  };
  const ask = () => void queue.run('query', job('query'));
  await Promise.all([queue.run('passage', job('first', ask)), queue.run('passage', job('second'))]);
  expect(log).toEqual(['start first', 'end first', 'start query', 'end query', 'start second', 'end second']);
});

it('never holds a query back with the passages', async () => {
  const holds = [];
  const queue = new RunQueue((resume, isAfterQuery) => {
    holds.push({ resume, isAfterQuery });
    return () => {};
  });
  const passage = queue.run('passage', async () => 'passage');
  expect(await queue.run('query', async () => 'query')).toBe('query');
  await tick();
  expect(holds.map((hold) => hold.isAfterQuery)).toEqual([false, true]);
  holds[1].resume();
  expect(await passage).toBe('passage');
});

it('carries on after a job fails', async () => {
  const queue = new RunQueue();
  const failed = queue.run('query', () => Promise.reject(new Error('broken')));
  const next = queue.run('query', async () => 'fine');
  await expect(failed).rejects.toThrow('broken');
  expect(await next).toBe('fine');
});
