import { describe, expect, it, vi } from 'vitest';
import { DiaryError } from '../../../base/errors.ts';
import { createMemory, type Memory } from '../../../diary/memory.ts';
import { PHOTO, zipOf } from '../../../formats/testing/files.ts';
import { failWrites, newBrowserForEachTest } from '../../../store/testing/vaults.ts';
import type { EngineContext, Job } from '../../host/context.ts';
import { quietJob } from '../backup/testing/transfers.ts';
import { createExportsApi } from '../export/api.ts';
import { createDigests } from './digests.ts';
import { importSample } from './importer.ts';
import { loadRecords } from './past-imports.ts';
import { emptyDiary } from './testing/imports.ts';

newBrowserForEachTest();

function dayOne(texts: string[], modified = '2022-01-01T00:00:00Z') {
  const entries = texts.map((text, index) => ({
    uuid: `U${index}`,
    creationDate: `2021-03-0${index + 1}T10:00:00Z`,
    modifiedDate: modified,
    timeZone: 'UTC',
    text,
  }));
  return { 'Journal.json': { entries } };
}

const LATER = '2023-01-01T00:00:00Z';
const VAULT = { 'v/2021-03-03.md': 'Heron ![](a.png)', 'v/a.png': PHOTO, 'v/2021-03-04.md': 'Rain' };
const rows = (count: number) => ({
  'm.jsonl': Array.from({ length: count }, (_, at) => JSON.stringify({ text: `Day ${at}` })).join('\n'),
});

describe('an import', () => {
  it('is previewed without anything being stored', async () => {
    const { diary, preview } = await emptyDiary();
    expect(
      await preview({ ...VAULT, 'v/Idea.md': 'Bees ![[gone.png]]', 'v/2021-03-05.md': '' }),
    ).toMatchObject({
      name: 'v',
      formats: ['Markdown'],
      counts: { new: 3 },
      span: { from: '2021-03-03', to: '2021-03-04' },
      undated: 1,
      attachments: { count: 1, bytes: PHOTO.length },
      missing: { count: 1 },
      skipped: { shown: [{ where: 'v/2021-03-05.md', why: 'It is blank.' }] },
    });
    expect([await diary.count(), await loadRecords(diary)]).toEqual([0, []]);
  });

  it('stores each attachment under the id that its text links to', async () => {
    const { diary, run, all } = await emptyDiary();
    await run({ 'v.zip': await zipOf(VAULT) });
    const [{ text, attachments }] = (await all()) as [Memory];
    expect(text).toBe(`Heron ![](attachment:${attachments[0]?.id})`);
    expect(
      Buffer.from(await new Response(await diary.attachments.stream(attachments[0]!.id)).arrayBuffer()),
    ).toEqual(PHOTO);
  });

  it('keeps an entry whose photo is damaged in the ZIP, and says so', async () => {
    const { run, all } = await emptyDiary();
    const bytes = Buffer.from(await (await zipOf(VAULT, { isStored: true })).arrayBuffer());
    bytes.write('X', bytes.indexOf('PNG'));
    expect(await run({ 'v.zip': bytes })).toMatchObject({
      added: 2,
      damaged: { shown: [{ where: 'a.png' }] },
    });
    expect((await all())[0]?.attachments).toEqual([]);
  });

  it('will not run until day and month are settled', async () => {
    const { run, all } = await emptyDiary();
    await expect(run({ 'd.txt': '01/02/2022\nA' })).rejects.toThrow(/the day or the month/);
    await run({ 'd.txt': '01/02/2022\nA' }, { dayOrder: 'day-first' });
    expect(await all()).toMatchObject([{ when: '2022-02-01' }]);
  });
});

describe('importing again', () => {
  const chat = (...words: string[]) => words.map((word) => `14/10/2021, 10:00 - Ana: ${word}`).join('\n');

  it('adds nothing, even under another file name or after edits here', async () => {
    const { run, edit, texts } = await emptyDiary();
    await run({ 'a.txt': '2021-03-03\nRain\n\n2021-03-04\nSun' });
    await edit(0, 'Something else entirely');
    expect(await run({ 'b.txt': '2021-03-03\nRain\n\n2021-03-04\nSun' })).toMatchObject({
      importId: null,
      added: 0,
    });
    expect(await texts()).toEqual(['Something else entirely', 'Sun']);
  });

  it('adds only the new messages of a longer chat, repeated ones included', async () => {
    const { run, texts } = await emptyDiary();
    await run({ 'WhatsApp Chat with Ana.txt': chat('ok', 'ok') });
    await run({ 'WhatsApp Chat with Ana (1).txt': chat('ok', 'ok', 'ok', 'ok then') });
    expect(await texts()).toEqual(['ok', 'ok', 'ok', 'ok then']);
  });

  it('takes changes made there, but never over an edit made here, and leaves the trash alone', async () => {
    const { diary, run, preview, edit, all, texts } = await emptyDiary();
    await run(dayOne(['One', 'Two', 'Three', 'Four']));
    await edit(1, 'Two, my way');
    await diary.trash([(await all())[2]!.id]);
    const newer = dayOne(['One again', 'Two again', 'Three again', 'Four', 'Five'], LATER);
    expect((await preview(newer)).counts).toEqual({
      new: 1,
      changed: 1,
      edited: 1,
      trashed: 1,
      present: 1,
      deleted: 0,
    });
    await run(newer);
    await run(dayOne(['One', 'Two', 'Three', 'Four']));
    expect(await texts()).toEqual(['One again', 'Two, my way', 'Four', 'Five']);
  });

  it('knows a grown entry of a plain file from another diary’s entry of the same day', async () => {
    const { run, texts } = await emptyDiary();
    await run({ 'diary.txt': '2021-03-03\nRain on the canal' });
    await run({ 'diary.txt': '2021-03-03\nRain on the canal, then sun' });
    await run({ 'diary.txt': '2021-03-03\nMeetings until six' });
    expect((await texts()).sort()).toEqual(['Meetings until six', 'Rain on the canal, then sun']);
  });

  it('dates a month’s note that the diary holds as undated, without a second copy', async () => {
    const { diary, run, all } = await emptyDiary();
    const undated = createMemory({ title: '2023-01', text: 'A slow month.' });
    const digest = (await createDigests()).ofContent(undated);
    await diary.add([
      { ...undated, source: { format: 'markdown', id: '2023-01.md#', importId: 'i', digest } },
    ]);
    await run({ 'v/2023-01.md': 'A slow month.' });
    expect(await all()).toMatchObject([{ id: undated.id, when: '2023-01' }]);
  });

  it('brings back what was deleted for good only when asked', async () => {
    const { diary, run, all } = await emptyDiary();
    await run(dayOne(['One']));
    await diary.purge([(await all())[0]!.id]);
    expect((await run(dayOne(['One again'], LATER))).added).toBe(0);
    expect((await run(dayOne(['One']), { revivesDeleted: true })).added).toBe(1);
  });

  it('supplies photos that were missing, and never takes them away', async () => {
    const { run, all } = await emptyDiary();
    const { 'v/a.png': _photo, ...withoutPhoto } = VAULT;
    await run(withoutPhoto);
    expect(await run(VAULT)).toMatchObject({ added: 0, changed: 1 });
    await run(withoutPhoto);
    expect((await all()).map(({ attachments }) => attachments.length)).toEqual([1, 0]);
  });

  it('does not move entries when the device has changed its time zone', async () => {
    const { run } = await emptyDiary();
    const notes = {
      'notes.json': { activeNotes: [{ id: 'a', content: 'A', creationDate: LATER, lastModified: LATER }] },
    };
    await run(notes);
    vi.stubEnv('TZ', 'Pacific/Kiritimati');
    expect(await run(notes).finally(() => vi.unstubAllEnvs())).toMatchObject({ added: 0, changed: 0 });
  });

  it.each(['markdown', 'jsonl', 'csv'] as const)(
    'adds nothing from this diary’s own %s export',
    async (format) => {
      const { diary, open, run } = await emptyDiary();
      await run({ ...dayOne(['One']), 'WhatsApp.txt': chat('ok'), ...VAULT });
      await diary.save(createMemory({ text: 'Written here ', when: '2022-01-01T09:00', tags: ['a'] }));
      const context = { open: async () => open, runJob: (_, work) => work(quietJob) } as EngineContext;
      const { name, content, count } = await createExportsApi(context).create('job', { format });
      expect([count, await run({ [name]: content })]).toMatchObject([5, { added: 0, changed: 0 }]);
    },
  );
});

describe('undoing', () => {
  it('removes the import with its files, keeps own entries, and puts edited ones in the trash', async () => {
    const { diary, run, all, edit, texts, undoLatest } = await emptyDiary();
    await run(VAULT);
    const photo = (await all())[0]!.attachments[0]!;
    await edit(1, 'Rain, and my own words');
    await diary.save(createMemory({ text: 'Mine' }));
    expect(await undoLatest()).toEqual({ removed: 1, trashed: 1 });
    expect([await texts(), await diary.attachments.has(photo.id), await loadRecords(diary)]).toEqual([
      ['Mine'],
      false,
      [],
    ]);
    expect(await diary.listTrash()).toMatchObject([{ memory: { text: 'Rain, and my own words' } }]);
  });

  it('puts an entry in the trash that was moved to another journal, or edited and changed back', async () => {
    const { diary, run, all, edit, undoLatest } = await emptyDiary();
    await run(dayOne(['One', 'Two', 'Three']));
    await diary.save({ ...(await all())[0]!, journal: 'Mine' });
    await edit(1, 'Two, and my own words');
    await edit(1, 'Two');
    expect(await undoLatest()).toEqual({ removed: 1, trashed: 2 });
  });

  it('is listed as unfinished if it is cut short, and can be repeated', async () => {
    const { diary, open, run, undoLatest } = await emptyDiary();
    await run(rows(3));
    vi.spyOn(open, 'purge').mockImplementationOnce(async (ids) => {
      await diary.purge(ids);
      throw new Error('killed');
    });
    await expect(undoLatest()).rejects.toThrow('killed');
    expect(await loadRecords(diary)).toMatchObject([{ isFinished: false, isUndoing: true }]);
    await undoLatest();
    expect(await loadRecords(diary)).toEqual([]);
  });

  it('puts back what a newer export changed', async () => {
    const { run, texts, undoLatest } = await emptyDiary();
    await run(dayOne(['One']));
    await run(dayOne(['One again', 'Two'], LATER));
    await undoLatest();
    expect(await texts()).toEqual(['One']);
    expect(await run(dayOne(['One again', 'Two'], LATER))).toMatchObject({ added: 1, changed: 1 });
  });

  it('the sample leaves the user’s own import of the same words', async () => {
    const { open, run, all, undoLatest } = await emptyDiary();
    await run(rows(2));
    expect((await importSample(open, new Blob([rows(2)['m.jsonl']]), quietJob)).added).toBe(2);
    await undoLatest();
    expect((await all()).map(({ journal }) => journal)).toEqual(['Diary', 'Diary']);
  });
});

describe('an import that does not finish', () => {
  const stoppingAt = (stop: () => void, signal = quietJob.signal): Job => ({
    signal,
    report({ label, done }) {
      if (label === 'Saving entries' && done > 0) stop();
    },
  });

  it('leaves nothing when it is cancelled', async () => {
    const { diary, run } = await emptyDiary();
    const controller = new AbortController();
    const job = stoppingAt(
      () => controller.abort(new DiaryError('cancelled', 'Cancelled.')),
      controller.signal,
    );
    await expect(run(rows(300), {}, job)).rejects.toMatchObject({ code: 'cancelled' });
    expect([await diary.count(), await loadRecords(diary)]).toEqual([0, []]);
  });

  it.each(['finished', 'undone'])('can be %s after a crash', async (ending) => {
    const { diary, run, preview, undoLatest } = await emptyDiary();
    const crash = stoppingAt(() => failWrites('UnknownError', () => true));
    await expect(run(rows(300), {}, crash)).rejects.toThrow(DiaryError);
    vi.restoreAllMocks();
    // One batch, whose size depends on how lately a person has saved.
    const present = await diary.count();
    expect([10, 250]).toContain(present);
    expect(await preview(rows(300))).toMatchObject({
      isResumed: true,
      counts: { present, new: 300 - present },
    });

    if (ending === 'finished') {
      await run(rows(300));
      expect([await diary.count(), await loadRecords(diary)]).toMatchObject([
        300,
        [{ isFinished: true, added: 300 }],
      ]);
    }
    await undoLatest();
    expect(await diary.count()).toBe(0);
  });
});
