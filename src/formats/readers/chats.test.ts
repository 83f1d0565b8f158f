import { describe, expect, it } from 'vitest';
import { type Contents, PHOTO, read } from '../testing/files.ts';

async function chatOf(contents: Contents) {
  const { drafts, skipped, ...rest } = await read(contents);
  for (const draft of drafts) expect(draft).toMatchObject({ kind: 'message', markup: 'plain' });
  return {
    ...rest,
    drafts,
    said: drafts.map(({ journal, when, author, text }) => `${journal} | ${when} | ${author} | ${text}`),
    skipped: skipped.map(({ why }) => why),
  };
}

describe('Telegram', () => {
  const message = (id: number, fields: object) => ({
    id,
    type: 'message',
    date: `2024-02-1${id}T18:22:05`,
    from: 'Odile',
    text: '',
    ...fields,
  });

  it('makes a journal of each chat in an account, and counts what it leaves out', async () => {
    const messages = [
      message(1, { text: ['2*3*4 ', { type: 'text_link', text: 'here', href: 'https://example.org/here' }] }),
      message(2, { photo: 'chats/chat_1/photos/a.jpg', text: 'Weir', forwarded_from: 'Ida' }),
      message(3, { photo: '(File not included. Change data exporting settings to download.)' }),
      message(4, { media_type: 'sticker', file: 'chats/chat_1/stickers/s.webp' }),
      message(5, { type: 'service', action: 'phone_call' }),
      message(6, { poll: { question: 'Soup?', answers: [{ text: 'Yes' }] } }),
      message(7, { place_name: 'Mill', location_information: { latitude: 51.5, longitude: -1.2 } }),
      message(8, { file: 'chats/chat_1/files/gone.pdf', text: 'Ticket' }),
    ];
    const { said, skipped, drafts, missing } = await chatOf({
      'Export/result.json': {
        contacts: { list: [] },
        chats: { list: [{ type: 'saved_messages', id: 1, messages }] },
        left_chats: {
          list: [{ name: 'Choir', type: 'private_group', id: 2, messages: [message(1, { text: 'Bye' })] }],
        },
      },
      'Export/chats/chat_1/photos/a.jpg': PHOTO,
      'Export/chats/chat_1/photos/a_thumb.jpg': PHOTO,
      'Export/chats/chat_1/stickers/s.webp': PHOTO,
    });
    expect(said).toEqual([
      'Telegram: Saved Messages | 2024-02-11T18:22:05 | Odile | 2*3*4 here (https://example.org/here)',
      'Telegram: Saved Messages | 2024-02-12T18:22:05 | Odile | Weir',
      'Telegram: Saved Messages | 2024-02-16T18:22:05 | Odile | Soup?\n- Yes',
      'Telegram: Saved Messages | 2024-02-17T18:22:05 | Odile | Mill',
      'Telegram: Saved Messages | 2024-02-18T18:22:05 | Odile | Ticket',
      'Telegram: Choir | 2024-02-11T18:22:05 | Odile | Bye',
    ]);
    expect(drafts[1]).toMatchObject({ attachments: [{ name: 'a.jpg' }], extra: { forwardedFrom: 'Ida' } });
    expect(missing.map(({ why }) => why)).toEqual(['gone.pdf']);
    expect(skipped).toEqual([
      'Photos and other media that the export leaves out: 1.',
      'Stickers: 1.',
      'Notices, calls and deleted messages: 1.',
      'Only chats are read, not: contacts.',
    ]);
  });

  it('reads pages in order, carrying the sender over, and names a page that is absent', async () => {
    const page = (...parts: string[]) =>
      `<html><div class="page_header"><div class="text bold">\nOdile \n</div></div><div class="history">${parts.join('')}</div></html>`;
    const post = (id: number, inside: string) =>
      `<div class="message default clearfix" id="message${id}"><div class="body"><div class="pull_right date details" title="0${id}.02.2024 18:22:05 UTC+03:00">18:22</div>${inside}</div></div>`;
    const text = (html: string) => `<div class="text">\n${html}\n   </div>`;
    const { said, skipped, drafts, warnings } = await chatOf({
      'Chat/messages.html': page(
        '<div class="message service" id="message-1"><div class="body details">1 February 2024</div></div>',
        post(
          1,
          `<div class="from_name">Odile <span class="details">via @gif</span></div>${text('# a<br>2*3 &lt;b&gt;')}`,
        ),
      ),
      'Chat/messages10.html': page(
        post(
          3,
          `<div class="from_name">Ben</div><div class="forwarded body"><div class="from_name">Ida <span class="date details" title="01.01.2020 10:00:00">then</span></div>${text('Old news')}</div>`,
        ),
        '<a class="pagination block_link" href="messages11.html">Next messages</a>',
      ),
      'Chat/messages2.html': page(
        post(
          2,
          `<div class="reply_to details">In reply to this</div><div class="media_wrap"><a class="photo_wrap" href="photos/a.jpg"><img src="photos/a_thumb.jpg"></a></div>${text('Weir')}`,
        ),
      ),
      'Chat/photos/a.jpg': PHOTO,
      'Chat/css/style.css': 'p {}',
    });
    expect(said).toEqual([
      'Telegram: Odile | 2024-02-01T18:22:05 | Odile | # a\n2*3 <b>',
      'Telegram: Odile | 2024-02-02T18:22:05 | Odile | Weir',
      'Telegram: Odile | 2024-02-03T18:22:05 | Ben | Old news',
    ]);
    expect(drafts[1]?.attachments).toMatchObject([{ name: 'a.jpg' }]);
    expect(drafts[2]?.extra).toEqual({ forwardedFrom: 'Ida' });
    expect(skipped).toEqual([]);
    expect(warnings).toEqual([
      { where: 'Chat/messages10.html', why: expect.stringContaining('messages11.html') },
    ]);
  });
});

describe('Signal', () => {
  it('reads sigtop’s blocks: the newest wording, without what it quotes', async () => {
    const sent = (day: number) => `Sent: Mon, ${day} Jan 2023 13:18:10 +0100`;
    const from = 'From: Marit (+4712345678)\nType: incoming';
    const { said, skipped, drafts } = await chatOf({
      'Signal/Marit (+4712345678).txt': [
        'Conversation: Marit (+4712345678)',
        `${from}\n${sent(2)}\nAttachment: ice.jpg (image/jpeg, 80 bytes)\nReaction: 👍 from You`,
        'Frozen.\n\nFrom: here to the island',
        `Type: keychange\n${sent(9)}`,
        `From: You\nType: outgoing\n${sent(16)}`,
        `> From: Marit\n> ${sent(2)}\n>\n> Frozen.`,
        'Skates!',
        `${from}\n${sent(23)}\nEdited: 2 versions`,
        `| Version: 2\n| ${sent(23)}\n|\n| At noon\n|\n| Version: 1\n| ${sent(23)}\n|\n| At nono`,
      ].join('\n\n'),
      'Signal/Marit (+4712345678)/ice.jpg': PHOTO,
    });
    expect(said).toEqual([
      'Signal: Marit | 2023-01-02T13:18:10 | Marit | Frozen.\n\nFrom: here to the island',
      'Signal: Marit | 2023-01-16T13:18:10 | You | Skates!',
      'Signal: Marit | 2023-01-23T13:18:10 | Marit | At noon',
    ]);
    expect(drafts[0]?.attachments).toMatchObject([{ name: 'ice.jpg' }]);
    expect(drafts[1]?.extra).toEqual({ inReplyTo: 'Frozen.' });
    expect(skipped).toEqual(['Notices, calls and deleted messages: 1.']);
  });

  it.each<[string, Contents]>([
    [
      'sigtop’s short form',
      {
        'Marit.txt':
          '2023-01-02 13:18 Marit: [1 attachment] Frozen\nover\n2023-01-02 14:00 Marit: [keychange message]\n2023-01-03 09:00 You: [reply to Marit on 2023-01-02 13:18, edited] [sic] 2*3\n',
      },
    ],
    [
      'signal-export',
      {
        'out/Marit/chat.md':
          '[2023-01-02 13:18] Marit: Frozen\nover  \n(- Me: 👍 -)![a.jpg](./media/a%20(1).jpg)  \n[2023-01-02 14:00] Marit: Missed voice call  \n[2023-01-03 09:00] You: \n\n> Frozen\n\n[sic] 2*3  \n',
        'out/Marit/media/a (1).jpg': PHOTO,
        'out/Marit/index.html': '<p>Frozen over</p>',
        'out/Marit/data.json': '{"body": "Frozen over"}',
      },
    ],
    [
      'signalbackup-tools',
      {
        'Marit (_id4).txt':
          '[2023-01-02 13:18] *** <Marit> sent file of type image/jpeg\n[2023-01-02 13:18] <Marit> Frozen\nover\n[2023-01-02 14:00] *** Missed call\n[Jan 03, 2023 09:00:00] <You> [sic] 2*3\n',
      },
    ],
  ])('reads %s', async (_, contents) => {
    const { said, skipped, missing } = await chatOf(contents);
    expect(said.map((line) => line.replace('09:00:00', '09:00'))).toEqual([
      'Signal: Marit | 2023-01-02T13:18 | Marit | Frozen\nover',
      'Signal: Marit | 2023-01-03T09:00 | You | [sic] 2*3',
    ]);
    expect(skipped).toContain('Notices, calls and deleted messages: 1.');
    expect(missing).toEqual([]);
  });

  it('leaves a journal whose titles have colons to jrnl', async () => {
    const { formats } = await read({
      'j.txt': '[2023-01-02 13:18] Dream: stairs\n\n[2023-01-03 09:00] Work: dull\n',
    });
    expect(formats.map(({ id }) => id)).toEqual(['jrnl']);
  });
});
