import { describe, expect, it } from 'vitest';
import { createMemory } from '../../../diary/memory.ts';
import { readImport } from '../../../formats/read-import.ts';
import { filesOf } from '../../../formats/testing/files.ts';
import { newBrowserForEachTest } from '../../../store/testing/vaults.ts';
import { createDigests } from './digests.ts';
import { emptyDiary } from './testing/imports.ts';

newBrowserForEachTest();

const dayOne = (texts: string[]) => ({
  'J.json': {
    entries: texts.map((text, at) => ({ uuid: `U${at}`, creationDate: '2021-03-03T10:00Z', text })),
  },
});

describe.each([
  {
    from: 'a spreadsheet',
    contents: { 'a.csv': 'Date,Text\n2021-03-03,2*3*4\n2021-03-04,5*6*7\n2021-03-05,Rain' },
    stored: ['2*3*4', '5*6*7', 'Rain'],
    mended: { text: '2*3*4', markup: 'plain' },
  },
  {
    from: 'Day One',
    contents: dayOne(['_So_ 2\\*3\\*4', '_So_ 5\\*6\\*7', 'Rain']),
    stored: ['_So_ 2*3*4', '_So_ 5*6*7', 'Rain'],
    mended: { text: '_So_ 2\\*3\\*4' },
  },
  {
    from: 'a web page',
    contents: {
      'a.html': ['So 2*3*4<ul><li>a</ul>', '5*6*7<ul><li>b</ul>', 'Rain']
        .map((html, at) => `<h2>2021-03-0${at + 1}</h2><div>${html}</div>`)
        .join(''),
    },
    stored: ['So 2*3*4\n\n- a', '5*6*7\n\n- b', 'Rain'],
    mended: { text: 'So 2\\*3\\*4\n\n- a' },
  },
])('entries from $from that were stored as bare Markdown', ({ contents, stored, mended }) => {
  it('are mended by importing again, unless edited, and that can be undone', async () => {
    const { diary, run, preview, undoLatest } = await emptyDiary();
    const [files, digests] = [filesOf(contents), await createDigests()];
    const memories = (await readImport(files)).drafts.map(({ format, sourceId, when }, at) => {
      const memory = createMemory({ when, text: stored[at] });
      const source = { format, id: sourceId, importId: 'first', digest: digests.ofContent(memory) };
      return { ...memory, source };
    });
    await diary.add(memories);
    const ids = memories.map(({ id }) => id);
    await diary.update([ids[1]!], (memory) => ({ ...memory, text: 'Mine' }));
    const texts = async () => (await diary.get(ids)).map(({ text, markup }) => ({ text, markup }));
    const counts = async () => (await preview(contents)).counts;
    const before = await texts();

    expect(await counts()).toMatchObject({ new: 0, changed: 1, present: 2, edited: 0 });
    await run(contents);
    expect(await texts()).toEqual([mended, { text: 'Mine' }, { text: 'Rain' }]);
    expect(await counts()).toMatchObject({ present: 3 });
    await undoLatest();
    expect(await texts()).toEqual(before);
  });
});
