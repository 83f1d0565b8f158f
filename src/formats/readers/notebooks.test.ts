import { describe, expect, it } from 'vitest';
import { attachmentsOf, entriesOf, PHOTO, read, zipOf } from '../testing/files.ts';

describe('Joplin', () => {
  const id = (digit: string) => digit.repeat(32);
  const item = (digit: string, head: string, type: number, fields: object = {}) => {
    const all = { id: id(digit), user_created_time: '2021-03-27T12:00:00.000Z', ...fields, type_: type };
    const foot = Object.entries(all).map(([name, value]) => `${name}: ${value}`);
    return { [`raw/${id(digit)}.md`]: [head, foot.join('\n')].filter(Boolean).join('\n\n') };
  };

  it('joins notes to their notebooks, tags and files, and lists the trashed and the encrypted', async () => {
    const { drafts, skipped, missing } = await read({
      ...item('1', 'Farm', 2),
      ...item('2', 'Spring', 2, { parent_id: id('1') }),
      ...item(
        '3',
        `Lambs\n\n![twins](:/${id('4')})\n\nid: mine\n\nSee [wool](:/${id('5')}). ![](:/${id('f')})`,
        1,
        {
          parent_id: id('2'),
        },
      ),
      ...item('4', 'twins', 4, { mime: 'image/png' }),
      ...item('5', 'Sell wool', 1, { is_todo: 1, todo_completed: 1_616_846_400_000 }),
      ...item('6', 'Clip\n\n<p>One</p><p>Two</p>', 1, { markup_language: 2 }),
      ...item('7', 'Binned\n\nOld', 1, { deleted_time: 1_616_846_400_000 }),
      ...item('8', '', 1, { encryption_cipher_text: 'JED01', encryption_applied: 1 }),
      ...item('9', 'sheep', 5),
      ...item('a', '', 6, { note_id: id('3'), tag_id: id('9') }),
      [`raw/resources/${id('4')}.png`]: PHOTO,
    });
    expect(drafts).toMatchObject([
      {
        title: 'Lambs',
        text: '![twins](attachment:draft-0)\n\nid: mine\n\nSee wool.',
        journal: 'Farm / Spring',
        tags: ['sheep'],
        createdAt: '2021-03-27T12:00:00.000Z',
      },
      { text: 'Sell wool', extra: { todo: 'done' } },
      { title: 'Clip', text: 'One\n\nTwo' },
    ]);
    expect(await attachmentsOf(drafts[0]!)).toEqual({ 'twins.png': PHOTO });
    expect(missing).toEqual([{ where: 'Lambs', why: id('f') }]);
    expect(skipped.map(({ why }) => why)).toEqual([
      'It is in the trash.',
      expect.stringContaining(`“${id('8')}.md” is encrypted`),
    ]);
  });
});

describe('Bear', () => {
  const info = (fields: object = {}) => ({
    'net.shinyfrog.bear': { creationDate: '2022-02-19T14:12:08Z', ...fields },
  });

  it('reads both generations of notes, and names one that is locked', async () => {
    const backup = await zipOf({
      'B/New.textbundle/text.md':
        '# Loaf\n![](assets/a%20b.png)<!-- {"width":300} -->\n#slow cooking# #food/bread #ff0000',
      'B/New.textbundle/assets/a b.png': PHOTO,
      'B/New.textbundle/info.json': info({ pinned: 1 }),
      'B/Old.textbundle/text.txt': '# Ride\n[image:0F1E-22/c.png]',
      'B/Old.textbundle/assets/c.png': PHOTO,
      'B/Old.textbundle/info.json': info(),
      'B/Safe.textbundle/text.md': '',
      'B/Safe.textbundle/info.json': info({ encrypted: 1 }),
      'B/tags.json': [],
    });
    const { drafts, skipped } = await read({ 'Backups/B.bear2bk': backup });
    expect(drafts).toMatchObject([
      {
        title: 'Loaf',
        text: '![](attachment:draft-0)\n#slow cooking# #food/bread #ff0000',
        tags: ['slow cooking', 'food/bread'],
        starred: true,
      },
      { title: 'Ride', text: '![](attachment:draft-0)', attachments: [{ name: 'c.png' }] },
    ]);
    expect(skipped.map(({ why }) => why)).toEqual([expect.stringContaining('“Safe” is encrypted')]);
  });

  it('dates another app’s bundle by its name, or says that it cannot', async () => {
    const { drafts, warnings } = await read({
      'Notes/2022-02-19 Loaf.textbundle/text.markdown': 'Rose.',
      'Notes/Ride.textpack': await zipOf({ 'text.md': 'Flat.', 'info.json': { version: 2 } }),
    });
    expect(drafts.map(({ when }) => when)).toEqual(['2022-02-19', null]);
    expect(warnings).toContainEqual({ where: 'Ride', why: expect.stringContaining('undated') });
  });
});

describe('RedNotebook', () => {
  it('converts its markup, keeps categories, and passes over spare copies and templates', async () => {
    const month = [
      `1: {text: !!python/unicode '2*3*4 -- or so'}`,
      '2:',
      '  Films: {Brazil: null}',
      '  text: "=== Walk ===\\n//Wet// 2*3 [\\"\\"file:///home/me/a\\"\\".png?300]\\n+ boots #out"',
    ].join('\n');
    const { drafts, skipped } = await read({
      'rn/data/2021-11.txt': month,
      'rn/data/2021-11.old.txt': month,
      'rn/data/2021-12.txt': '{}\n',
      'rn/templates/1.txt': 'Monday',
      'rn/a.png': PHOTO,
    });
    expect(drafts).toMatchObject([
      { when: '2021-11-01', text: '2*3*4 -- or so', markup: 'plain' },
      {
        when: '2021-11-02',
        text: '### Walk\n*Wet* 2\\*3 ![](attachment:draft-0)\n1. boots #out\n\nFilms: Brazil',
        tags: ['out', 'Films'],
      },
    ]);
    expect(skipped.map(({ why }) => why)).toEqual(['It is a spare copy of a month.', 'It is a template.']);
  });
});

describe('Diaro', () => {
  const xml = `<data version="2"><table name="diaro_entries"><r><uid>e</uid><date>1694899800000</date><tz_offset>-05:30</tz_offset><text># 2*3*4</text><mood>2</mood><weather_temperature>null</weather_temperature></r></table>
    <table name="diaro_attachments"><r><entry_uid>e</entry_uid><type>photo</type><filename>a.jpg</filename></r></table></data>`;

  it('keeps the writer’s clock, mood and photos', async () => {
    const { drafts } = await read({ 'D/DiaroBackup.xml': xml, 'D/media/photo/a.jpg': PHOTO });
    expect(drafts).toMatchObject([
      { when: '2023-09-16T16:00:00', text: '# 2*3*4', markup: 'plain', attachments: [{ name: 'a.jpg' }] },
    ]);
    expect(drafts[0]?.extra).toEqual({ tz_offset: '-05:30', mood: 'Happy' });
  });

  it('refuses a backup that is encrypted or cut off', async () => {
    await expect(read({ 'D/DiaroBackup.denc': 'htQsCPmr' })).rejects.toThrow(/encrypted/);
    await expect(read({ 'DiaroBackup.xml': xml.slice(0, 200) })).rejects.toThrow(/cut off/);
  });
});

describe('JSON keyed by date', () => {
  it.each<[string, object]>([
    ['texts', { version: '2', '2024-05-21': 'Hail.', '2024-05-23': 'Sowed.' }],
    ['lists of entries', { days: { '21/05/2024': [{ body: 'Hail.' }], '23/05/2024': [{ body: 'Sowed.' }] } }],
    ['years and months', { 2024: { '05': { 21: { text: 'Hail.' }, 23: ['Sowed.'] } } }],
    [
      'a list of days',
      [
        { '2024-05-21': { entries: [{ text: 'Hail.' }] } },
        { '2024-05-23': { text: { ops: [{ insert: 'Sowed.' }] } } },
      ],
    ],
  ])('reads %s', async (_, json) => {
    expect(await entriesOf({ 'd.json': json })).toEqual([
      ['2024-05-21', 'Hail.'],
      ['2024-05-23', 'Sowed.'],
    ]);
  });

  it('keeps prose under any name, and says what has no date', async () => {
    const { drafts, skipped, warnings } = await read({
      'd.json': {
        goals: ['Learn to weld'],
        entries: {
          '2024-05-21': { '07:30': { text: '2*3*4', grateful: 'the shed roof held', mood: 'calm' } },
          '2024-02-31': 'Odd day.',
        },
      },
    });
    expect(drafts).toMatchObject([
      {
        when: '2024-05-21T07:30',
        text: '2*3*4\n\ngrateful: the shed roof held',
        markup: 'plain',
        extra: { mood: 'calm' },
      },
      { when: null, title: '2024-02-31' },
    ]);
    expect(skipped.map(({ why }) => why)).toEqual(['“goals” is not filed by date.']);
    expect(warnings[0]?.why).toContain('2024-02-31');
  });

  it('asks when the keys can be read either way round', async () => {
    expect(await entriesOf({ 'd.json': { '03/04/2024': 'Hail.' } })).toBe('asks');
  });
});
