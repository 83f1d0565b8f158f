import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { createMemory, type Memory } from '../../diary/memory.ts';
import type { EngineApi, SaveOutcome } from '../../engine/contract.ts';
import { createDraft, SAVE_DELAY_MS } from './draft.ts';
import { statusOf } from './draft-state.ts';

/** A draft whose saves wait until the test settles them. */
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
  const draft = createDraft(createMemory({ id: 'own', ...fields }), diary as EngineApi['memories']);
  return { draft, saves, state: () => ({ ...draft.state.get(), status: statusOf(draft.state.get()) }) };
}

const pause = () => vi.advanceTimersByTimeAsync(SAVE_DELAY_MS);

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

describe('a draft', () => {
  it('stores nothing for a new entry without content', async () => {
    const { draft, saves, state } = open();
    draft.edit({ text: ' \n', when: '2020' });
    await pause();
    expect(saves).toEqual([]);
    expect(state().status).toBe('empty');
  });

  it('saves during unbroken typing', async () => {
    const { draft, saves } = open();
    for (const text of ['a', 'ab', 'abc']) {
      draft.edit({ text });
      await vi.advanceTimersByTimeAsync(SAVE_DELAY_MS / 2);
    }
    expect(saves.map(({ memory }) => memory.text)).toEqual(['ab']);
  });

  it('is not saved until what was typed during a save is stored too, on the new revision', async () => {
    const { draft, saves, state } = open();
    draft.edit({ text: 'one' });
    await pause();
    draft.edit({ text: 'one two' });
    await pause();
    expect(saves).toHaveLength(1);

    await saves[0]?.succeed();
    expect(state()).toMatchObject({ status: 'saving', memory: { text: 'one two' } });
    expect(saves[1]?.memory).toMatchObject({ text: 'one two', revision: 1 });
    await saves[1]?.succeed();
    expect(state().status).toBe('saved');
  });

  it('keeps its text and shows the failure until a later save works', async () => {
    const { draft, saves, state } = open();
    draft.edit({ text: 'precious' });
    const flushed = expect(draft.flush()).rejects.toThrow('The disk is full.');
    await pause();
    await saves[0]?.fail();
    await flushed;

    draft.edit({ text: 'precious words' });
    expect(state()).toMatchObject({ status: 'failed', memory: { text: 'precious words' } });
    await pause();
    await saves[1]?.succeed();
    expect(state()).toMatchObject({ status: 'saved', error: null });
  });

  it('goes on in the copy after a conflict', async () => {
    const { draft, saves, state } = open({ revision: 4 });
    draft.edit({ text: 'mine' });
    await pause();
    draft.edit({ text: 'mine, still' });
    await saves[0]?.succeed({ id: 'copy', revision: 1 });
    await pause();
    expect(saves[1]?.memory).toMatchObject({ id: 'copy', revision: 1, text: 'mine, still' });
    expect(state().copyOf).toBe('own');
  });

  it('keeps its old revision if what was typed during a save clashes with what that save brought back', async () => {
    const { draft, saves } = open({ text: 'first', revision: 2 });
    draft.edit({ starred: true });
    await pause();
    draft.edit({ text: 'mine' });
    await saves[0]?.succeed({ text: 'theirs', revision: 4 });
    await pause();
    expect(saves[1]?.memory).toMatchObject({ text: 'mine', revision: 2 });
  });
});
