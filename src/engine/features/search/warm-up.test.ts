import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { createListeners } from '../../../base/listeners.ts';
import { warmUpWhenIdle } from './warm-up.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

async function settle() {
  await vi.runAllTimersAsync();
  await vi.dynamicImportSettled();
  await vi.runAllTimersAsync();
}

function open() {
  const { listen, tell } = createListeners();
  const model = { phase: 'loading' };
  const loadIfSmall = vi.fn(async () => {});
  const rehearse = vi.fn(() => new Promise((done) => setTimeout(done, 10)));
  const opened = {
    index: async () => ({ loadIfSmall, progress: () => ({ embedded: 1 }) }),
    rehearse,
    searchedAt: () => 0,
  };
  const stop = warmUpWhenIdle(opened, { status: () => model }, listen);
  function ready() {
    model.phase = 'ready';
    tell('encoder');
  }
  return { opened, loadIfSmall, rehearse, ready, stop };
}

it('waits for the model, and warms up once', async () => {
  const { loadIfSmall, rehearse, ready } = open();
  await settle();
  expect(loadIfSmall).not.toHaveBeenCalled();
  for (let time = 0; time < 2; time++) {
    ready();
    await settle();
  }
  expect(loadIfSmall).toHaveBeenCalledOnce();
  expect(rehearse.mock.calls.length).toBeGreaterThan(4);
});

it.each(['a real search', 'closing'])('stops rehearsing at %s', async (cause) => {
  const { opened, rehearse, ready, stop } = open();
  rehearse.mockImplementationOnce(async () =>
    cause === 'a real search' ? (opened.searchedAt = Date.now) : stop(),
  );
  ready();
  await settle();
  expect(rehearse).toHaveBeenCalledOnce();
});
