import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { unreadText } from '../../../diary/file-text.ts';
import { createMemory } from '../../../diary/memory.ts';
import { fileOf, hiss, joined, tone, wavOf } from '../../../models/speech/testing/sounds.ts';
import {
  newBrowser,
  newBrowserForEachTest,
  openVault,
  PASSPHRASE,
  RECOVERY_KEY,
} from '../../../store/testing/vaults.ts';
import { backUp, quietJob, repack, restore, restoreElsewhere, unzip } from '../backup/testing/transfers.ts';
import { WRITERS } from '../export/export-files.ts';
import { withFileTexts } from '../files/searchable.ts';
import { emptyDiary } from '../import/testing/imports.ts';
import { corrected, mergeFileTexts } from './corrections.ts';
import { MAX_MINUTES, readSpeech } from './read-speech.ts';

newBrowserForEachTest();

const PARTS = [
  { start: 0, end: 2.5, text: 'We met Shivon.', correction: 'We met <Siobhán>.' },
  { start: 2.5, end: 4, text: 'It rained.' },
];
const textOf = (parts, reached = 4) => ({
  ...unreadText('memo', 'speech'),
  state: 'done',
  reached,
  extent: 4,
  parts,
});

async function diaryWithMemo() {
  const vault = openVault();
  const { diary } = await vault.stores();
  const file = await diary.attachments.put(new Blob(['sound']), {
    id: 'memo',
    name: 'memo.m4a',
    mediaType: 'audio/mp4',
  });
  const { memory } = await diary.save(createMemory({ when: '2024-05-06', attachments: [file] }));
  await diary.fileTexts.update('memo', 'speech', () => textOf(PARTS));
  return { vault, diary, memory };
}

describe('a correction', () => {
  const plain = PARTS[1];

  it('keeps what the machine wrote, and is none once it says the same', () => {
    const part = corrected(plain, { before: 'It rained.', after: 'It snowed.' });
    expect(part).toEqual({ ...plain, correction: 'It snowed.' });
    expect(corrected(part, { before: 'It snowed.', after: 'It rained.' })).toEqual(plain);
  });

  it('does not overwrite another tab’s, however often it is saved', () => {
    const first = corrected({ ...plain, correction: 'Theirs' }, { before: 'It rained.', after: 'Mi' });
    expect(corrected(first, { before: 'Mi', after: 'Mine' }).correction).toBe('Theirs / Mine');
  });

  it.each([
    ['the same phrases', [{ ...PARTS[0], correction: 'We met Joan.' }, plain]],
    ['phrases cut elsewhere', [{ start: 0, end: 4, text: 'Women shiver.', correction: 'We met Joan.' }]],
    ['a later phrase alone', [{ start: 3, end: 4, text: 'Drained.', correction: 'We met Joan.' }]],
  ])('survives a merge with %s, which adds nothing the second time', (_name, parts) => {
    for (const reached of [3, 5]) {
      const merged = mergeFileTexts(textOf(PARTS), textOf(parts, reached));
      expect(JSON.stringify(merged)).toContain('We met <Siobhán>.');
      expect(JSON.stringify(merged)).toContain('We met Joan.');
      expect(mergeFileTexts(merged, textOf(parts, reached))).toEqual(merged);
    }
  });
});

describe('a backup', () => {
  it('carries a transcript, under the lock', async () => {
    const { vault } = await diaryWithMemo();
    await vault.lock.turnOn(PASSPHRASE, RECOVERY_KEY);
    const backup = await backUp(vault);
    expect([...(await unzip(backup)).values()].join()).not.toContain('It rained');
    const { diary } = await (await restoreElsewhere(backup, PASSPHRASE)).stores();
    expect(await diary.fileTexts.of(['memo'])).toEqual([textOf(PARTS)]);
  });

  it('leaves a later correction alone', async () => {
    const { vault, diary } = await diaryWithMemo();
    const backup = await backUp(vault);
    const later = textOf([PARTS[0], { ...PARTS[1], correction: 'It poured.' }]);
    await diary.fileTexts.update('memo', 'speech', () => later);
    await restore(vault, backup);
    expect(await diary.fileTexts.of(['memo'])).toEqual([later]);
  });

  it('is refused if its transcripts have gone missing', async () => {
    const backup = await backUp((await diaryWithMemo()).vault);
    const cut = await repack(backup, (members) => members.delete('file-texts.jsonl'));
    await expect(restoreElsewhere(cut)).rejects.toThrow('“file-texts.jsonl” is missing');
  });
});

describe('an export', () => {
  async function exported(format) {
    const { diary, memory } = await diaryWithMemo();
    const chunks = [];
    await WRITERS[format].write({
      memories: await withFileTexts(diary, [memory]),
      attachments: diary.attachments,
      locales: ['en'],
      job: quietJob,
      unreadable: [],
      output: new WritableStream({ write: (chunk) => void chunks.push(chunk) }),
    });
    return Buffer.concat(chunks);
  }

  it('lists the phrases in JSON Lines, and leaves the entry’s text and version as they were', async () => {
    const transcript = [{ start: 0, end: 2.5, text: 'We met <Siobhán>.', heard: 'We met Shivon.' }, PARTS[1]];
    expect(JSON.parse(await exported('jsonl'))).toMatchObject({
      whenabouts: 1,
      text: '',
      attachments: [{ name: 'memo.m4a', transcript }],
    });
  });

  it('says whose words they are in CSV and in the book', async () => {
    const heading = 'Said in memo.m4a (written down by a machine, and corrected):';
    const [row] = Papa.parse(String(await exported('csv')), { header: true }).data;
    expect(row.Transcripts).toBe(`${heading} We met <Siobhán>. It rained.`);
    await newBrowser();
    const book = String(await exported('book'));
    expect(book).toContain(heading);
    expect(book).toMatch(/We met &(lt|#60);Siobhán/);
  });

  it('brings the transcript back from Markdown', async () => {
    const zip = await exported('markdown');
    await newBrowser();
    const { run, all, diary } = await emptyDiary();
    await run({ 'export.zip': zip });
    const [{ text, attachments }] = await all();
    expect(text).toBe('');
    expect(await diary.fileTexts.of([attachments[0].id])).toMatchObject([{ parts: PARTS }]);
  });
});

describe('reading a recording', () => {
  const listener = {
    modelId: 'test',
    hear: async () => ({ phrases: [{ start: 0, end: 2, text: 'Hello.' }], heardSeconds: 2, language: 'en' }),
  };
  async function stepsOf(bytes, reached = 0) {
    const soFar = { ...unreadText('memo', 'speech'), reached };
    const steps = [];
    const models = { pack: () => ({ load: async () => listener }) };
    for await (const step of readSpeech({ content: fileOf(bytes), soFar, models })) steps.push(step);
    return steps;
  }

  it('goes on from where it stopped', async () => {
    const wav = wavOf(joined([tone(1, 300), hiss(39, 0), tone(1, 300), hiss(4, 0)]));
    const steps = await stepsOf(wav);
    expect(steps.flatMap(({ parts }) => parts).map(({ start }) => start)).toEqual([0, 39.7]);
    expect(steps.at(-1)).toMatchObject({
      reached: expect.closeTo(45),
      note: null,
      language: 'en',
      modelId: 'test',
    });
    expect((await stepsOf(wav, steps[0].reached)).flatMap(({ parts }) => parts)).toMatchObject([
      { start: 39.7 },
    ]);
  });

  it('stops at the limit, and says so', async () => {
    const rate = 100;
    const wav = wavOf(new Float32Array(60 * (MAX_MINUTES + 10) * rate), rate);
    const steps = await stepsOf(wav, 60 * MAX_MINUTES - 10);
    expect(steps).toMatchObject([{ note: 'Only its first 240 minutes are written down.' }]);
  });
});
