import { describe, expect, it } from 'vitest';
import { attachmentsOf, entriesOf, PHOTO, read, zipOf } from '../testing/files.ts';

describe('a WhatsApp chat', () => {
  it.each([
    '[14/10/2021, 3:34:00 PM] ',
    '[14.10.21, 15:34:00] ',
    '[2021/10/14 15:34:00] ',
    '10/14/21, 3:34:00 PM: ',
    '14/10/2021 3:34 p.\u00a0m. - ',
    '2021-10-14, 3:34 p.m. - ',
    '14.10.2021 klo 15.34 - ',
    '14/10/21 15.34 - ',
    '14-10-2021 15:34 - ',
    '14/10/2021 à 15:34 - ',
    '14.10.21, 3:34 nachm. - ',
    '2021/10/14 下午3:34 - ',
    '2021. 10. 14. 오후 3:34 - ',
    '\u200f١٤\u200f/١٠\u200f/٢٠٢١، ٣:٣٤ م - ',
  ])('is read with the stamp %j, whatever its name', async (stamp) => {
    const { drafts } = await read({
      'export.txt': `${stamp}Ana: Hello: you\n${stamp}\u202a+44 7700 900123\u202c: Hi\n${stamp}Ana: Bye`,
    });
    expect(drafts.map(({ when, author, text, kind }) => [when?.slice(0, 16), author, text, kind])).toEqual([
      ['2021-10-14T15:34', 'Ana', 'Hello: you', 'message'],
      ['2021-10-14T15:34', '+44 7700 900123', 'Hi', 'message'],
      ['2021-10-14T15:34', 'Ana', 'Bye', 'message'],
    ]);
  });

  it.each([
    ['Ana: This message was deleted', null],
    ['Ana: <Multimedia omitido>', null],
    ['Ana: <Médias omis>', null],
    ['Ana: \u200eBild weggelassen', null],
    ['Ana: \u200eMissed voice call, \u200eTap to call back', null],
    ['Ana changed the subject from "Trip" to "Trip: Rome"', null],
    ['Ana: Look at this \u200eimage omitted', 'Look at this'],
    ['Ana: <Media omitted>\nOur view', 'Our view'],
    ['Ana: At six \u200e<This message was edited>', 'At six'],
    ['Ana: \u200eLocation: https://maps.example/?q=1,2', 'Location: https://maps.example/?q=1,2'],
    ['Ana: <3 and <big sigh>', '<3 and <big sigh>'],
    ['Ana: <social media rant> never again', '<social media rant> never again'],
    ['Ana: see <note: read this.txt> ok', 'see <note: read this.txt> ok'],
    ['Ana: -', '-'],
    ['Ana: The image omitted', 'The image omitted'],
    ['Ana: She wrote\n[13/10/2021, 10:00:00] Bo: no', 'She wrote\n[13/10/2021, 10:00:00] Bo: no'],
  ])('keeps only the person’s words of %j', async (line, words) => {
    const entries = await entriesOf({
      'WhatsApp Chat with Ana.txt': `14/10/2021, 10:00 - Bo: Hi\n14/10/2021, 10:01 - ${line}`,
    });
    expect(entries.slice(1)).toEqual(words === null ? [] : [['2021-10-14T10:01', words]]);
  });

  it('is a journal of its own, with each file under its sender', async () => {
    const chat = [
      '14/10/2021, 10:00 - Ana: IMG-20211014-WA0001.jpg (file attached)\nThe view',
      '14/10/2021, 10:01 - Ana: notes.txt (file attached)\nnotes.txt',
      '14/10/2021, 10:02 - Bo: IMG-20211014-WA0002.jpg (file attached)',
      '14/10/2021, 10:03 - Ana: PTT-20211014-WA0003.opus (file attached)',
    ].join('\n');
    const zip = await zipOf({
      'WhatsApp Chat with Ana.txt': chat,
      'IMG-20211014-WA0001.jpg': PHOTO,
      'IMG-20211014-WA0002.jpg': PHOTO,
      'notes.txt': 'eggs',
    });
    const { drafts, missing } = await read({ 'chat (1).zip': zip });
    expect(drafts).toMatchObject([
      { journal: 'WhatsApp: Ana', author: 'Ana', text: 'The view' },
      { author: 'Bo', text: '' },
    ]);
    expect(Object.keys(await attachmentsOf(drafts[0]!))).toEqual(['IMG-20211014-WA0001.jpg', 'notes.txt']);
    expect(missing.map(({ why }) => why)).toEqual(['PTT-20211014-WA0003.opus']);
  });

  it('gives a photo sent hours after its sender’s words a message of its own', async () => {
    const { drafts } = await read({
      'c/WhatsApp.txt':
        '14/10/2021, 08:01 - Ana: Morning\n14/10/2021, 19:45 - Ana: IMG-20211014-WA0001.jpg (file attached)',
      'c/IMG-20211014-WA0001.jpg': PHOTO,
    });
    expect(drafts.map(({ when, text, attachments }) => [when, text, attachments.length])).toEqual([
      ['2021-10-14T08:01', 'Morning', 0],
      ['2021-10-14T19:45', '', 1],
    ]);
  });

  it('is not what a jrnl file with colons in its titles is taken for', async () => {
    const { formats } = await read({
      'j.txt': '[2021-10-14 10:00] Idea: bees\n\n[2021-10-15 10:00] Idea: hens\n',
    });
    expect(formats).toMatchObject([{ id: 'jrnl' }]);
  });
});
