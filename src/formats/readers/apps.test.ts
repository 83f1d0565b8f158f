import { createHash, randomBytes } from 'node:crypto';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { attachmentsOf, entriesOf, PHOTO, read, zipOf } from '../testing/files.ts';

beforeEach(() => vi.stubEnv('TZ', 'UTC'));
afterEach(() => vi.unstubAllEnvs());

describe('JSON Lines', () => {
  it('lists a broken line by number, and reads the rest', async () => {
    const lines = [
      '{"id": "a", "da',
      '{"date": "2021-03-03", "text": "A", "mood": 3}',
      '',
      '[1]',
      '{"date": null, "text": "B"}',
      '{"date": "2021-03-04"}',
    ];
    const { drafts, skipped } = await read({ 'm.jsonl': lines.join('\r\n') });
    expect(drafts).toMatchObject([
      { when: '2021-03-03', text: 'A', extra: { mood: 3 } },
      { when: null, text: 'B' },
    ]);
    expect(skipped.map(({ where }) => where)).toEqual([
      'm.jsonl, line 1',
      'm.jsonl, line 4',
      'm.jsonl, line 6',
    ]);
  });

  it('makes a chat of a scope with several authors', async () => {
    const rows = [
      ['chat', 'Ana'],
      ['chat', 'Bo'],
      ['own', 'Ana'],
    ].map(([scope, author]) => JSON.stringify({ scope, author, text: 'Hi' }));
    expect(
      (await read({ 'm.jsonl': rows.join('\n') })).drafts.map(({ kind, journal, sequence }) => [
        kind,
        journal,
        sequence,
      ]),
    ).toEqual([
      ['message', 'chat', 0],
      ['message', 'chat', 1],
      ['entry', 'own', 2],
    ]);
  });
});

describe('Day One', () => {
  const entry = { uuid: 'A', creationDate: '2021-03-03T23:30:00Z', timeZone: 'Europe/Rome' };

  it('keeps journal, place, star, weather and media of every kind, a reused photo included', async () => {
    const item = (name: string) => [{ identifier: name.toUpperCase(), md5: name }];
    const entries = [
      {
        ...entry,
        text: 'Out\\.![](dayone-moment://P)',
        starred: true,
        location: { placeName: 'Bar Sole', localityName: 'Pisa', latitude: 43.7, longitude: 10.4 },
        weather: { temperatureCelsius: 11 },
        photos: item('p'),
        audios: item('a'),
        videos: item('v'),
        pdfAttachments: item('d'),
      },
      { ...entry, uuid: 'B', text: '![](dayone-moment://P)' },
    ];
    const zip = await zipOf({
      'top/Trips.json': { entries },
      'top/photos/p.jpg': PHOTO,
      'top/audios/a.m4a': 'a',
      'top/pdfs/d.pdf': 'd',
      '__MACOSX/top/._Trips.json': 'x',
    });
    const { drafts, missing, skipped } = await read({ 'e.zip': zip });
    expect(drafts).toMatchObject([
      {
        journal: 'Trips',
        when: '2021-03-04T00:30:00',
        text: 'Out.![](attachment:draft-0)',
        starred: true,
        place: { name: 'Bar Sole, Pisa', latitude: 43.7, longitude: 10.4 },
        extra: { weather: { temperatureCelsius: 11 } },
        attachments: [
          { mediaType: 'image/jpeg' },
          { mediaType: 'audio/mp4' },
          { mediaType: 'application/pdf' },
        ],
      },
      { attachments: [{ name: 'p.jpg' }] },
    ]);
    expect([missing.map(({ why }) => why), skipped]).toEqual([['videos/v'], []]);
  });

  it('reads past odd entries, and falls back on the rich text', async () => {
    const richText = JSON.stringify({ contents: [{ text: 'C:\\.tmp' }] });
    const entries = [
      null,
      { ...entry, richText, tags: 7 },
      { creationDate: 'never', text: 'B', timeZone: 'Mars/Olympus' },
    ];
    expect(await entriesOf({ 'J.json': { entries } })).toEqual([
      ['2021-03-04T00:30:00', 'C:\\.tmp'],
      [null, 'B'],
    ]);
  });

  it('reads the details of the text export, and Classic’s property lists', async () => {
    const text =
      '\tDate:\tMarch 3, 2021 at 9:05:00\u202fPM EST\n\tWeather:\t11°C\n\tLocation:\tPisa\n\nOut\\.';
    expect((await read({ 'J.txt': text })).drafts).toMatchObject([
      { when: '2021-03-03T21:05:00', text: 'Out.', place: { name: 'Pisa' }, extra: { Weather: '11°C' } },
    ]);
    const plist = `<plist><dict><key>Creation Date</key><date>2012-03-03T23:30:00Z</date><key>Entry Text</key><string>A &amp; B</string>
      <key>Starred</key><true/><key>Time Zone</key><string>Asia/Tokyo</string><key>UUID</key><string>U</string></dict></plist>`;
    expect(
      (await read({ 'J.dayone/entries/U.doentry': plist, 'J.dayone/photos/U.jpg': PHOTO })).drafts,
    ).toMatchObject([
      { when: '2012-03-04T08:30:00', text: 'A & B', starred: true, attachments: [{ name: 'U.jpg' }] },
    ]);
  });
});

describe('Evernote', () => {
  const enex = (...notes: string[]) =>
    `<?xml version="1.0"?><en-export>${notes.map((note) => `<note>${note}</note>`).join('')}</en-export>`;

  it('joins split CDATA and reads the Mac’s 12-hour stamps', async () => {
    const notes = [
      '<created>20180306T91108 PMZ</created><content><![CDATA[<en-note>a]]]]><![CDATA[>b<div><en-todo/>c</div></en-note>]]></content>',
      '<created>20120715T123952 amZ</created><content>&lt;en-note&gt;d&lt;/en-note&gt;</content><task><title>e</title><created>20200101T000000Z</created></task>',
    ];
    expect(await entriesOf({ 'n.enex': enex(...notes) })).toEqual([
      ['2018-03-06T21:11:08', 'a]]>b\n- [ ] c'],
      ['2012-07-15T00:39:52', 'd\n\n- [ ] e'],
    ]);
  });

  it('streams attachments out of a large file, in any order', async () => {
    const files = [randomBytes(3_000_001), randomBytes(3_000_002), PHOTO];
    const notes = files.map((bytes, index) => {
      const hash = createHash('md5').update(bytes).digest('hex');
      return `<content><![CDATA[<en-note><en-media hash="${hash}"/></en-note>]]></content><resource><data>${bytes.toString('base64').replace(/.{76}/g, '$&\n')}</data>
        <mime>image/png</mime><resource-attributes><file-name>${index}.png</file-name></resource-attributes></resource>`;
    });
    const { drafts, missing } = await read({ 'n.enex': enex(...notes) });
    expect(missing).toEqual([]);
    for (const index of [2, 0, 1])
      expect(files[index]?.equals((await attachmentsOf(drafts[index]!))[`${index}.png`])).toBe(true);
  });
});

describe('other apps', () => {
  it('reads a Daylio backup', async () => {
    const backup = {
      tags: [{ id: 4, name: 'tea' }],
      customMoods: [{ id: 2, predefined_name_id: 2 }],
      dayEntries: [
        { datetime: 1614814200000, timeZoneOffset: 3_600_000, mood: 2, tags: [4], note: 'A<br>B' },
      ],
    };
    const zip = await zipOf({ 'backup.daylio': Buffer.from(JSON.stringify(backup)).toString('base64') });
    expect((await read({ 'backup_2021.daylio': zip })).drafts).toMatchObject([
      { when: '2021-03-04T00:30', text: 'A\nB', tags: ['tea'], extra: { mood: 'good' } },
    ]);
  });

  it('finds Diarium’s and Journey’s media in their folders', async () => {
    const diarium = {
      'd/Diarium.json': [{ date: '2024-08-10T23:41:07.123', html: 'A' }],
      'd/media/2024-08-10_234107123/a.jpg': PHOTO,
    };
    const journey = {
      'j/x/x.json': { id: 'x', dateOfJournal: '2024-08-10T23:41:00Z', timezone: ' ', text: '<p>B</p>' },
      'j/x/b.jpg': PHOTO,
    };
    expect((await read(diarium)).drafts).toMatchObject([{ text: 'A', attachments: [{ name: 'a.jpg' }] }]);
    expect((await read(journey)).drafts).toMatchObject([
      { text: 'B', when: '2024-08-10T23:41:00', attachments: [{ name: 'b.jpg' }] },
    ]);
  });

  it('attaches an Apple Journal entry’s own photos, and takes its place from the file beside them', async () => {
    const item = (id: string, kind: string) =>
      `<div id="${id}" class="gridItem assetType_${kind}"><img src="../Resources/${id}.png"></div>`;
    const page = `<div class="pageHeader">?</div><div class="assetGrid">${item('P', 'photo')}${item('M', 'stateOfMind')}</div><p>A</p>`;
    const resources = {
      'a/Resources/P.png': PHOTO,
      'a/Resources/M.png': PHOTO,
      'a/Resources/P.json': { placeName: 'Pisa' },
    };
    expect(await read({ 'a/Entries/2024-11-09_A.html': page, ...resources })).toMatchObject({
      drafts: [{ when: '2024-11-09', text: 'A', place: { name: 'Pisa' }, attachments: [{ name: 'P.png' }] }],
      skipped: [],
    });
  });

  it('reads the pages of an old Keep export', async () => {
    const page =
      '<div class="note RED"><div class="heading">Mar 3, 2016, 9:05:00 PM</div><div class="title">Owl</div><div class="content">A<br>B</div></div>';
    expect(
      await entriesOf({ 'Takeout/Keep/Owl.html': page, 'Takeout/index.html': '<p>Your archive</p>' }),
    ).toEqual([['2016-03-03T21:05:00', 'Owl | A\nB']]);
  });

  it('dates a Notion row by whatever property holds a date, and leaves an ordinary page’s first line alone', async () => {
    const id = (digit: string) => digit.repeat(32);
    expect(
      await entriesOf({
        [`n/Log ${id('a')}.csv`]: 'Name,Wann\nTee,x',
        [`n/Log/Tee ${id('b')}.md`]:
          '# Tee\n\nCreated time: March 15, 2024 1:41 PM\nWann: 3. März 2024\nDank: Für den langen Abend\n\nGut.',
        [`n/Page ${id('c')}.md`]: '# Page\n\nNote: buy eggs',
        [`n/Row ${id('d')}.html`]:
          '<h1 class="page-title">Row</h1><table><tr class="property-row"><th>Date</th><td><time>@March 4, 2024</time></td></tr></table><div class="page-body"><p>C.</p></div>',
      }),
    ).toEqual([
      ['2024-03-03', 'Tee | Dank: Für den langen Abend\n\nGut.'],
      [null, 'Page | Note: buy eggs'],
      ['2024-03-04', 'Row | C.'],
    ]);
  });

  it('starts a jrnl entry only at a whole stamp in the file’s own style', async () => {
    const body = '[1] note\n[Entry added 2019-09-27]\n [2019-09-28 10:00] escaped\n2019-09-29 10:00 plain';
    expect(await entriesOf({ 'j/2019/09/27.txt': `[2019-09-27 10:00] Title\n${body}` })).toEqual([
      ['2019-09-27T10:00', `Title | ${body}`],
    ]);
  });
});

describe('a file that cannot be imported says why', () => {
  it.each([
    [
      'Journal.json',
      '{"metadata": {}, "entries": [{"creationDate": "2021-03-03T10:00:00Z", "text": "A"}, {"te',
      /cut off/,
    ],
    ['notes.txt', '{"version": "004", "items": [{"content_ty', /cut off/],
    ['n.enex', '<en-export><note><content>A</content></note><note><content>B', /cut off/],
    ['j.txt', `gAAAAA${'b'.repeat(80)}`, /encrypted/],
    ['x.json', '{"dateOfJournal": "2021-03-03T10:00:00Z", "encrypted": true, "text": "x"}', /encrypted/],
    ['j.journal', randomBytes(600), /encrypted or damaged/],
    ['b.diary', `SQLite format 3\0${'\0\x01'.repeat(200)}`, /SQLite.*JSON/],
    ['d.xlsx', 'PK\x03\x04\0\0\0\0', /Save it as CSV/],
    ['d.rtf', '{\\rtf1 Hello}', /plain text/],
    ['d.zip', '<html>Sign in</html>', /not a ZIP/],
    ['p.json', '{"name": "app"}', /not an export/],
    ['Journal.json', '{"metadata": {}, "entries": []}', /empty/],
    ['d.md', ' \n\n', /empty/],
    ['d.csv', '', /empty/],
    ['header.csv', 'Date,Note\n', /empty/],
    ['cut.csv', 'Date,Note\n2023-05-14,A\n2023-05-15,"Wind and', /cut off inside row 3/],
    [`raw/${'1'.repeat(32)}.md`, `Lambs\n\nid: ${'1'.repeat(32)}\nparent`, /cut off/],
    ['2021-11.txt', "6: {text: 'Bonfire at", /cut off/],
    ['november.txt', '6: {text: Bonfire}', /Name it/],
    ['photo.png', PHOTO, /No entry refers/],
    ['m.jsonl', '{"whenabouts": 2, "text": "A"}', /newer Whenabouts/],
  ])('%s', async (name, content, reason) => {
    await expect(read({ [name]: content })).rejects.toThrow(reason);
  });

  it('and its undated copies are not imported in its place', async () => {
    const zip = await zipOf({ 'source/notes.json': '{"activeNotes": [{"id', 'Note.txt': 'A' });
    await expect(read({ 'notes.zip': zip })).rejects.toThrow(/cut off/);
  });
});
