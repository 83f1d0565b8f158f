import { expect, it, vi } from 'vitest';
import { MAX_QUERY_CHARS } from '../../diary/query-limit.ts';
import { testDiary } from '../../search/testing/test-diary.ts';
import { newBrowserForEachTest, openVault } from '../../store/testing/vaults.ts';
import type { IndexingServices } from '../indexing/tab-indexing.ts';
import { openDiary } from './open-diary.ts';

// The real one needs Web Locks, which Node lacks.
vi.mock('../indexing/tab-indexing.ts', () => ({
  TabIndexing: class {
    index = async () => (await testDiary([{ id: 'heron', text: 'A heron.' }])).index;
    status = () => ({ phase: 'reading' });
    close = async () => {};
  },
}));
newBrowserForEachTest();

it('searches for a query at the limit, and refuses a longer one', async () => {
  const services = {
    listen: () => () => {},
    encoders: { ready: () => [] },
    readers: { areExpected: () => false, ready: () => [], gather: async () => [] },
  } as unknown as IndexingServices;
  const opened = openDiary(await openVault().stores(), services, () => {});
  const text = 'heron'.padEnd(MAX_QUERY_CHARS, ' a');
  expect((await opened.search({ text })).hits).toMatchObject([{ memory: { id: 'heron' } }]);
  await expect(opened.search({ text: `${text}a` })).rejects.toThrow(
    '2,001 characters, where the limit is 2,000',
  );
  await opened.close();
});
