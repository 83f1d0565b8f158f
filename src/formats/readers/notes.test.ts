import { describe, expect, it } from 'vitest';
import { attachmentsOf, entriesOf, PHOTO, read } from '../testing/files.ts';

const split = (text: string, name = 'diary.txt') => entriesOf({ [name]: text });

describe('one long text', () => {
  it.each([
    ['**14 May 2023**', '**15 May 2023**'],
    ['14 May 2023\n===========', '15 May 2023\n==========='],
    ['14 May 2023\n-----', '15 May 2023\n-----'],
    ['--- 14.05.2023 ---', '--- 15.05.2023 ---'],
    ['SUNDAY, MAY 14TH, 2023:', 'MONDAY, MAY 15TH, 2023:'],
    ['[2023-05-14]', '[2023-05-15]'],
    ['Date: 14/05/2023', 'Date: 15/05/2023'],
    ['### [[2023-05-14]]', '### [[2023-05-15]]'],
    ['*Sonntag, 14. Mai 2023*', '_Montag, 15. Mai 2023_'],
    ['📅 2023-05-14', '  2023-05-15  '],
  ])('starts an entry at %j', async (first, second) => {
    expect(await split(`${first}\nRain.\n\n---\n\n${second}\n\nSun.\n`)).toEqual([
      ['2023-05-14', 'Rain.'],
      ['2023-05-15', 'Sun.'],
    ]);
  });

  it('takes a title before or after the date, and a time from the line below', async () => {
    expect(await split('March 3rd, 2021 - Lisbon\n9:30 PM\nTrams.\n\n4 March 2021 Porto\nWine.')).toEqual([
      ['2021-03-03T21:30', 'Lisbon | Trams.'],
      ['2021-03-04', 'Porto | Wine.'],
    ]);
    expect(await split('## Day 1 (3 March 2021)\nTrams.\n## Porto – 4 March 2021\nWine.')).toEqual([
      ['2021-03-03', 'Day 1 | Trams.'],
      ['2021-03-04', 'Porto | Wine.'],
    ]);
  });

  it('keeps prose before the first date, repeated days and the order given', async () => {
    expect(
      await split(
        'I began this on the ferry.\n\n2021-03-04\nLater.\n\n2021-03-03\nEarly.\n\n2021-03-03\nAgain.',
      ),
    ).toEqual([
      [null, 'I began this on the ferry.'],
      ['2021-03-04', 'Later.'],
      ['2021-03-03', 'Early.'],
      ['2021-03-03', 'Again.'],
    ]);
  });

  it('leaves dates that are part of an entry inside it', async () => {
    const body = [
      '5 June 2021, the day we chose, is far off.',
      '',
      '6 June 2021 is a Sunday',
      '',
      'Bookings:',
      '- 7 June 2021',
      '8 June 2021: dentist',
      'We settled on',
      '9 June 2021.',
      '',
      '2019',
      '',
      'May',
      '',
      '```',
      '2021-06-10',
      '```',
    ].join('\n');
    expect(await split(`2021-03-03\n${body}\n\n2021-03-04\nEnd.`)).toEqual([
      ['2021-03-03', body],
      ['2021-03-04', 'End.'],
    ]);
  });

  it('reads a log of one line a day', async () => {
    expect(
      await split('My log\n\n2023-05-14: Went to the shop.\n2023-05-15 - Rain\nall day.\n2023-05-16\tSun'),
    ).toEqual([
      ['2023-05-14', 'Went to the shop.'],
      ['2023-05-15', 'Rain\nall day.'],
      ['2023-05-16', 'Sun'],
    ]);
  });

  it('takes the year and the month from the headings above', async () => {
    expect(
      await split(
        '# Diary 2019\n## March\n### Monday 4th\nA.\n### 5\nB.\n## April 2020\nSlow month.\n### 2nd\nC.',
        'd.md',
      ),
    ).toEqual([
      ['2019-03-04', 'A.'],
      ['2019-03-05', 'B.'],
      ['2020-04', 'Slow month.'],
      ['2020-04-02', 'C.'],
    ]);
    expect(await split('2018\n\nDecember 30\nA.\n\n2019\n\nJanuary 2\nB.')).toEqual([
      ['2018-12-30', 'A.'],
      ['2019-01-02', 'B.'],
    ]);
    expect(
      await split('# 2018\n## December 30\nA.\n# 2019\n**January 2**\nB.\n\n**January 3**\nC.'),
    ).toHaveLength(3);
  });

  it('says so when it carries a year forward, or cannot read a date', async () => {
    const { drafts, warnings } = await read({
      'd.txt': '30 December 2018\nA.\n\n2 January\nB.\n\n30 February 2019\nC.',
    });
    expect(drafts.map(({ when, title }) => [when, title])).toEqual([
      ['2018-12-30', null],
      ['2019-01-02', null],
      [null, '30 February 2019'],
    ]);
    expect(warnings).toEqual([
      { where: 'd.txt, line 4', why: '“2 January” has no year, and was read as 2019-01-02.' },
      {
        where: 'd.txt, line 7',
        why: '“30 February 2019” cannot be read as a date, so the entry is undated.',
      },
    ]);
  });

  it('runs on past the year of its title only when the entries were heading that way', async () => {
    const { drafts, warnings } = await read({
      'd.txt': 'Diary 2019\n\nDecember 30\nA.\n\nDecember 31\nB.\n\nJanuary 1\nC.',
    });
    expect(drafts.map(({ when }) => when)).toEqual(['2019-12-30', '2019-12-31', '2020-01-01']);
    expect(warnings).toEqual([
      { where: 'd.txt, line 9', why: expect.stringContaining('read as 2020-01-01') },
    ]);
    const newestFirst = await split('Diary 2019\n\nDecember 31\nB.\n\nDecember 30\nA.\n\nJanuary 1\nC.');
    expect(newestFirst.map(([when]) => when)).toEqual(['2019-12-31', '2019-12-30', '2019-01-01']);
  });

  it('carries a year backwards in a file that runs newest first', async () => {
    expect(await split('Day 2 - 2 January 2019\nB.\n\n30 December\nA.')).toEqual([
      ['2019-01-02', 'Day 2 | B.'],
      ['2018-12-30', 'A.'],
    ]);
  });

  it('is split even when its name has the date of the export', async () => {
    expect(await split('2021-03-03\nA.\n\n2021-03-04\nB.', 'Diary export 2025-01-15.txt')).toHaveLength(2);
  });

  it('follows the answer about day and month', async () => {
    const file = { 'd.txt': '01/02/2022\nA.' };
    expect(await entriesOf(file)).toBe('asks');
    expect(await entriesOf(file, { dayOrder: 'month-first' })).toEqual([['2022-01-02', 'A.']]);
  });

  it.each([
    ['UTF-16BE', Buffer.from('\ufeff2021-03-03\rCafé’s', 'utf16le').swap16()],
    ['UTF-16LE without a mark', Buffer.from('2021-03-03\r\nCafé’s', 'utf16le')],
    ['colour codes', '\x1b[32m2021-03-03\x1b[0m\nCafé’s'],
    ['decomposed accents', '2021-03-03\nCafé’s'.normalize('NFD')],
  ])('reads %s', async (_, bytes) => {
    expect(await entriesOf({ 'DIARY.TXT': bytes })).toEqual([['2021-03-03', 'Café’s']]);
  });
});

describe('a folder of notes', () => {
  it('dates a note by front matter, then name, then creation, then first heading', async () => {
    expect(
      await entriesOf({
        'v/2020-01-01.md': '---\nDate: 2 February 2021\n---\nA.',
        'v/2020-01-02.md': '---\ncreated: 2022-05-05\n---\n# Thursday 2 January 2020\nB.',
        'v/c.md': '---\ncreated: 2022-05-05 10:30\n---\n# Seeds\nC.',
        'v/d.md': '# 6 May 2022\nD.',
        'v/e.md': 'We leave on\n\n7 May 2022\n\nby train.',
        'v/._e.md': new Uint8Array([0, 5, 22, 7, 0, 2]),
      }),
    ).toEqual([
      ['2021-02-02', 'A.'],
      ['2020-01-02', 'B.'],
      ['2022-05-05T10:30', 'Seeds | C.'],
      ['2022-05-06', 'D.'],
      [null, 'e | We leave on\n\n7 May 2022\n\nby train.'],
    ]);
  });

  it('settles day and month across the names of all its files', async () => {
    expect(await entriesOf({ 'v/01-02-2023.md': 'A.', 'v/01-13-2023.md': 'B.' })).toEqual([
      ['2023-01-02', 'A.'],
      ['2023-01-13', 'B.'],
    ]);
    expect(await entriesOf({ 'v/01-02-2023.md': 'A.' })).toBe('asks');
  });

  it('reads front matter that is not valid YAML, and keeps what it cannot map', async () => {
    const note =
      '---\ntitle: Rome: day two\ndate: 2021-03-03\ntags: #food #trip\npeople:\n  - "[[Ana]]"\nmood: glad\n---\nPasta. `#code` #a/b';
    expect((await read({ 'n.md': note })).drafts).toMatchObject([
      {
        title: 'Rome: day two',
        when: '2021-03-03',
        tags: ['food', 'trip', 'a/b'],
        people: ['Ana'],
        extra: { mood: 'glad' },
      },
    ]);
  });

  it('does not take prose between two rules for front matter', async () => {
    expect(await entriesOf({ 'v/2021-03-03.md': '---\nA quiet day\n---\nMore.' })).toEqual([
      ['2021-03-03', '---\nA quiet day\n---\nMore.'],
    ]);
  });

  it('attaches linked files of any kind, and counts those that are missing', async () => {
    const { drafts, missing, skipped } = await read({
      'v/d/2021-03-03.md':
        '![[Heron.PNG|300]] ![a tram](../img/my%20tram.png) [list](../list.txt) ![[gone.m4a]] ![](https://example.com/x.png)',
      'v/deep/heron.png': PHOTO,
      'v/img/my tram.png': PHOTO,
      'v/img/spare.png': PHOTO,
      'v/list.txt': 'eggs',
    });
    expect(drafts.map(({ text }) => text)).toEqual([
      '![](attachment:draft-2) ![a tram](attachment:draft-0) list  ![](https://example.com/x.png)',
    ]);
    expect(await attachmentsOf(drafts[0]!)).toEqual({
      'heron.png': PHOTO,
      'my tram.png': PHOTO,
      'list.txt': Buffer.from('eggs'),
    });
    expect(missing.map(({ why }) => why)).toEqual(['gone.m4a']);
    expect(skipped).toEqual([{ where: 'v/img/spare.png', why: 'No entry refers to this file.' }]);
  });

  it('drops Logseq’s references to blocks, and keeps its properties readable', async () => {
    const page = 'tags:: a, [[b c]]\nmood:: glad\n- See ((64a1b2c3-1111-2222-3333-444455556666))';
    expect((await read({ 'g/journals/2021_03_03.md': page })).drafts).toMatchObject([
      { text: 'mood: glad\n- See', tags: ['a', 'b c'] },
    ]);
  });

  it('leaves out templates wherever they are', async () => {
    const vault = {
      'v/.obsidian/templates.json': { folder: 'Meta' },
      'v/Meta/Day.md': 'Gratitude',
      'v/Week.md': '<% tp.date.now() %>',
      'v/2021-03-03.md': 'A.',
    };
    expect(await entriesOf(vault)).toEqual([['2021-03-03', 'A.']]);
  });

  it('turns a web page into text, with no script and nothing remote', async () => {
    const page =
      '<h2>2021-03-03</h2><script>alert(1)</script><p>One&nbsp;<b>two</b><br>three</p><img src="https://example.com/t.gif"><a href="javascript:x()">four</a>';
    expect(await entriesOf({ 'p.html': page })).toEqual([
      ['2021-03-03', 'One two\nthree\n\n[Picture](https://example.com/t.gif)four'],
    ]);
  });
});
