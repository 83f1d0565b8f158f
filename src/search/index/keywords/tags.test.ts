import { describe, expect, it } from 'vitest';
import { testDiary } from '../../testing/test-diary.ts';

describe('tags in a search', () => {
  it('finds each of 500 tags as a tag, a word and a phrase, and the text after them', async () => {
    const tags = Array.from({ length: 500 }, (_, at) => `red${at} blue${at}`);
    const diary = await testDiary([{ id: 'many', tags, text: 'A green heron.' }, { text: 'Nothing.' }]);
    for (const query of ['blue11', 'red499', '#red499-blue499', '"red400 blue400"', '"green heron"'])
      expect(await diary.ids(query), query).toEqual(['many']);
  });

  it('finds nested tags by their parent, in a field or the text', async () => {
    const diary = await testDiary([
      { id: 'field', tags: ['Todo/home/garden'] },
      { id: 'text', text: 'Ring the bank #todo/money' },
      { id: 'other', tags: ['todos'] },
    ]);
    expect((await diary.ids('#todo')).sort()).toEqual(['field', 'text']);
    expect(await diary.ids('#todo/home')).toEqual(['field']);
  });
});
