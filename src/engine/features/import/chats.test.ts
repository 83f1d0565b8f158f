import { expect, it } from 'vitest';
import { PHOTO } from '../../../formats/testing/files.ts';
import { newBrowserForEachTest } from '../../../store/testing/vaults.ts';
import { emptyDiary } from './testing/imports.ts';

newBrowserForEachTest();

const chat = (...lines: string[]) => lines.map((line, at) => `14/10/2021, 1${at}:00 - ${line}`).join('\n');
const RAFI = ['Me: Happy new year', 'Rafi: And you', 'Me: Lunch?'];
const NOOR = ['Me: Happy new year', 'Noor: Thanks'];

it.each(['WhatsApp Chat with Rafi 2.txt', '_chat.txt'])('knows a chat again as %s', async (name) => {
  const { run, journals } = await emptyDiary();
  await run({ 'WhatsApp Chat with Rafi.txt': chat(...RAFI) });
  expect(await run({ [name]: chat(...RAFI, 'Rafi: Yes') })).toMatchObject({ added: 1, changed: 0 });
  expect(await journals()).toEqual(Array(4).fill('WhatsApp: Rafi'));
});

it('takes a chat once from two of its exports in one drop', async () => {
  const { run, journals } = await emptyDiary();
  await run({ 'WhatsApp Chat with Rafi.txt': chat(...RAFI), '_chat.txt': chat(...RAFI, 'Rafi: Yes') });
  expect(await journals()).toEqual(Array(4).fill('WhatsApp: Rafi'));
});

it('keeps two chats of one file name apart, with the greeting that both have', async () => {
  const { run, journals } = await emptyDiary();
  for (const lines of [RAFI, NOOR, RAFI, NOOR]) await run({ '_chat.txt': chat(...lines) });
  expect(await journals()).toEqual([...Array(3).fill('WhatsApp'), ...Array(2).fill('WhatsApp (Me, Noor)')]);
});

it('adds and changes nothing where the diary has a later photo under its sender’s words of that day', async () => {
  const { run, all } = await emptyDiary();
  const sent = (time: string) => ({
    'c/WhatsApp.txt': `${chat('Rafi: Morning')}\n14/10/2021, ${time} - Rafi: IMG-20211014-WA0001.jpg (file attached)`,
    'c/IMG-20211014-WA0001.jpg': PHOTO,
  });
  await run(sent('10:00'));
  expect(await run(sent('19:45'))).toMatchObject({ added: 0, changed: 0 });
  expect(await all()).toMatchObject([
    { text: 'Morning', attachments: [{ name: 'IMG-20211014-WA0001.jpg' }] },
  ]);
});
