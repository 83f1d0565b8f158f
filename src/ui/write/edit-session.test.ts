import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { createMemory, type Memory } from '../../diary/memory.ts';
import type { EngineApi, SaveOutcome } from '../../engine/contract.ts';
import { createEditSession, SAVE_DELAY_MS } from './edit-session.ts';
import { statusOf } from './edit-state.ts';

/** A session whose saves wait until the test settles them. */
function open(fields: Partial<Memory> = {}) {
  const saves: {
    memory: Memory;
    succeed: (outcome?: Partial<Memory>) => Promise<void>;
    fail: () => Promise<void>;
  }[] = [];
  const diary: Partial<EngineApi['memories']> = {
    save: (memory) =>
      new Promise<SaveOutcome>((resolve, reject) => {
        saves.push({
          memory,
          async succeed(changed = {}) {
            resolve({
              memory: { ...memory, revision: memory.revision + 1, ...changed },
              isConflictCopy: 'id' in changed,
            });
            await vi.advanceTimersByTimeAsync(0);
          },
          async fail() {
            reject(new Error('The disk is full.'));
            await vi.advanceTimersByTimeAsync(0);
          },
        });
      }),
  };
  const session = createEditSession(createMemory({ id: 'own', ...fields }), diary as EngineApi['memories']);
  return { session, saves, state: () => ({ ...session.state.get(), status: statusOf(session.state.get()) }) };
}

const pause = () => vi.advanceTimersByTimeAsync(SAVE_DELAY_MS);

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

describe('a session', () => {
  it('stores nothing for a new entry without content', async () => {
    const { session, saves, state } = open();
    session.edit({ text: ' \n', when: '2020' });
    await pause();
    expect(saves).toEqual([]);
    expect(state().status).toBe('empty');
  });

  it('saves during unbroken typing', async () => {
    const { session, saves } = open();
    for (const text of ['a', 'ab', 'abc']) {
      session.edit({ text });
      await vi.advanceTimersByTimeAsync(SAVE_DELAY_MS / 2);
    }
    expect(saves.map(({ memory }) => memory.text)).toEqual(['ab']);
  });

  it('is not saved until what was typed during a save is stored too, on the new revision', async () => {
    const { session, saves, state } = open();
    session.edit({ text: 'one' });
    await pause();
    session.edit({ text: 'one two' });
    await pause();
    expect(saves).toHaveLength(1);

    await saves[0]?.succeed();
    expect(state()).toMatchObject({ status: 'saving', memory: { text: 'one two' } });
    expect(saves[1]?.memory).toMatchObject({ text: 'one two', revision: 1 });
    await saves[1]?.succeed();
    expect(state().status).toBe('saved');
  });

  it('keeps its text and shows the failure until a later save works', async () => {
    const { session, saves, state } = open();
    session.edit({ text: 'precious' });
    const flushed = expect(session.flush()).rejects.toThrow('The disk is full.');
    await pause();
    await saves[0]?.fail();
    await flushed;

    session.edit({ text: 'precious words' });
    expect(state()).toMatchObject({ status: 'failed', memory: { text: 'precious words' } });
    await pause();
    await saves[1]?.succeed();
    expect(state()).toMatchObject({ status: 'saved', error: null });
  });

  it('goes on in the copy after a conflict', async () => {
    const { session, saves, state } = open({ revision: 4 });
    session.edit({ text: 'mine' });
    await pause();
    session.edit({ text: 'mine, still' });
    await saves[0]?.succeed({ id: 'copy', revision: 1 });
    await pause();
    expect(saves[1]?.memory).toMatchObject({ id: 'copy', revision: 1, text: 'mine, still' });
    expect(state().copyOf).toBe('own');
  });

  it('keeps its old revision if what was typed during a save clashes with what that save brought back', async () => {
    const { session, saves } = open({ text: 'first', revision: 2 });
    session.edit({ starred: true });
    await pause();
    session.edit({ text: 'mine' });
    await saves[0]?.succeed({ text: 'theirs', revision: 4 });
    await pause();
    expect(saves[1]?.memory).toMatchObject({ text: 'mine', revision: 2 });
  });
});
