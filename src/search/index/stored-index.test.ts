import { expect, it } from 'vitest';
import { fakeEncoder } from '../testing/fake-encoder.ts';
import { testDiary } from '../testing/test-diary.ts';
import { packBlock, unpackBlock } from './storage/block.ts';

it('reads the diary again for an index without a version of its words, and embeds nothing', async () => {
  const entries = [{ id: 'vet', tags: ['todo/dog'], text: 'Took the puppy to the vet.' }];
  const diary = await testDiary(entries);
  await diary.embedAll(fakeEncoder());
  await diary.index.flush();
  const [stored] = await diary.storage.read('blocks', ['manifest']);
  const manifest = { ...unpackBlock<object>(stored).header, wordsVersion: undefined };
  await diary.storage.write([['blocks', 'manifest', packBlock(manifest)]]);

  await diary.reopen();
  expect(diary.index.cursor).toBeNull();
  await diary.save(...entries);
  await diary.index.flush();
  await diary.reopen();
  expect(diary.index.progress()).toEqual({ memories: 1, passages: 1, embedded: 1 });
});
