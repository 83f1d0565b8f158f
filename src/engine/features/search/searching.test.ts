import { afterEach, expect, it, vi } from 'vitest';
import { DiaryError } from '../../../base/errors.ts';
import { fakeEncoder } from '../../../search/testing/fake-encoder.ts';
import { fakeReader } from '../../../search/testing/fake-reader.ts';
import { testDiary } from '../../../search/testing/test-diary.ts';
import { createSearching } from './searching.ts';

const ASKED = { text: 'When did I see a heron?' };
const broken = {
  ...fakeReader({ modelId: 'broken' }),
  read: () => Promise.reject(new DiaryError('model-unavailable', 'Lost.')),
};

afterEach(() => vi.useRealTimers());

async function searching(...ready) {
  const diary = await testDiary(
    ['2021-03-01', '2021-04-01'].map((when) => ({ when, text: `A heron, on ${when}.` })),
  );
  const encoder = fakeEncoder();
  await diary.embedAll(encoder);
  const encodeQuery = vi.spyOn(encoder, 'encodeQuery');
  const readers = { areExpected: () => ready.length > 0, ready: () => ready, gather: async () => [...ready] };
  const services = { readers, encoders: { ready: () => [encoder] } };
  const search = createSearching({ index: async () => diary.index }, services, async () => ({
    hemisphere: 'north',
  }));
  return { ...search, ready, encodeQuery };
}

it('reads nothing for the first response, and checks that same ranking as the minute turns', async () => {
  const reader = fakeReader();
  const { find, check, encodeQuery } = await searching(reader);
  vi.setSystemTime('2025-07-01T10:00:59');
  expect(await find(ASKED)).toMatchObject({ checking: 'pending', confident: false });
  expect(reader.passages).toEqual([]);
  vi.setSystemTime('2025-07-01T10:01:01');
  expect(await check(ASKED)).toMatchObject({ checking: 'done', confident: true });
  expect(encodeQuery).toHaveBeenCalledOnce();
});

it('promises no check without a reader, and checks again when one comes', async () => {
  const { find, check, ready } = await searching();
  expect((await find(ASKED)).checking).toBe('unavailable');
  for (const modelId of ['small', 'careful']) {
    ready.push(fakeReader({ modelId }));
    expect((await find(ASKED)).checking).toBe('pending');
    await check(ASKED);
    expect((await find(ASKED)).checking).toBe('done');
  }
});

it('ends the page’s check between two passages when another text is looked for, and keeps nothing of it', async () => {
  const finds = [];
  const reader = fakeReader({ supports: () => void finds.push(find({ text: 'owl' })) });
  const { find, check, search } = await searching(reader);
  await find(ASKED);
  await expect(check(ASKED)).rejects.toMatchObject({ code: 'cancelled' });
  expect(reader.passages).toHaveLength(1);
  await Promise.all(finds);
  expect((await find(ASKED)).checking).toBe('pending');
  expect((await search(ASKED)).checking).toBe('done');
});

it('falls back to the other readers, or to none, and still ranks by meaning', async () => {
  const withOther = await (await searching(fakeReader(), broken)).search(ASKED);
  expect(withOther).toMatchObject({ checking: 'done', confident: true, gate: expect.any(Object) });
  expect(withOther.gate).not.toBeNull();
  expect((await (await searching(broken)).search(ASKED)).checking).toBe('unavailable');
});
