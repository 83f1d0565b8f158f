import { expect, it } from 'vitest';
import { entriesOf, PHOTO, read } from '../testing/files.ts';

const lines = (...all: string[]) => all.join('\n');

it('reads a datetree, with each heading under a day as an entry', async () => {
  const text = lines(
    '#+TITLE: Journal',
    '#+FILETAGS: :life:',
    '* 2021',
    '** 2021-03 March',
    '*** 2021-03-14 Sunday :home:',
    '**** Jam :food:',
    '     Entered on [2021-03-14 Sun 09:30]',
    '     Set at last.',
    '***** Recipe',
    '      Plums.',
    '**** 21:05 Owl',
    '**** Late thought',
    '*** 2021-03-15 Monday',
    'Nothing much.',
  );
  expect(await entriesOf({ 'j.org': text })).toEqual([
    ['2021-03-14T09:30', 'Jam | Set at last.\n##### Recipe\nPlums.'],
    ['2021-03-14T21:05', 'Owl'],
    ['2021-03-14', 'Late thought'],
    ['2021-03-15', 'Nothing much.'],
  ]);
  expect((await read({ 'j.org': text })).drafts[0]?.tags).toEqual(['life', 'home', 'food']);
});

it('reads org-journal’s files, whatever their extension and their spelling of the day', async () => {
  const day = (heading: string, digits: string) =>
    `* ${heading}\n:PROPERTIES:\n:CREATED:  ${digits}\n:END:\n`;
  expect(
    await entriesOf({
      'journal/20210304': '* Thursday, 03/04/21\n** 08:15 Frost\nOn the inside.\n** TODO 09:00 Order coal',
      'journal/20210401.org': `${day('Dydd Iau', '20210401')}** 7:05 PM Fooled\n${day('04/02/21', '20210402')}** 10:00\nBuns.`,
    }),
  ).toEqual([
    ['2021-03-04T08:15', 'Frost | On the inside.'],
    ['2021-03-04T09:00', 'TODO Order coal'],
    ['2021-04-01T19:05', 'Fooled'],
    ['2021-04-02T10:00', 'Buns.'],
  ]);
});

it.each([
  ['a stamp in the heading', '* <2021-03-14 Sun 09:30> Jam\nSet.', '2021-03-14T09:30'],
  ['a stamp after the title', '* Diary\n** Jam [2021-03-14 So. 9:30-10:00]\nSet.', '2021-03-14T09:30'],
  ['a stamp below it', '* Jam\n  <2021-03-14 Sun>\n  Set.', '2021-03-14'],
  ['a written date', '* 14 March 2021 - Jam\nSet.', '2021-03-14'],
  ['a year and month above', '* 2021\n** March\n*** Sunday 14th\n**** Jam\nSet.', '2021-03-14'],
  ['a week tree', '* 2021\n** 2021-W10\n*** 2021-03-14 星期日\n**** Jam\nSet.', '2021-03-14'],
  [
    'when it was closed',
    '* Jam\nSCHEDULED: <2021-03-01 Mon> CLOSED: [2021-03-14 Sun 09:30]\n:LOGBOOK:\nCLOCK: [2021-03-02 Tue 10:00]\n:END:\nSet.',
    '2021-03-14T09:30',
  ],
  ['the file’s settings', '#+title: Jam\n#+date: [2021-03-14 Sun 09:30]\n\nSet.', '2021-03-14T09:30'],
])('dates an entry by %s', async (_, text, when) => {
  expect(await entriesOf({ 'j.org': text })).toEqual([[when, 'Jam | Set.']]);
});

it('cuts a file with no headings at its stamps', async () => {
  expect(
    await entriesOf({ 'j.org': '[2021-03-14 Sun 09:30] Jam set.\n\n<2021-03-15 Mon>\nAte it.' }),
  ).toEqual([
    ['2021-03-14T09:30', 'Jam set.'],
    ['2021-03-15', 'Ate it.'],
  ]);
});

it('turns markup into Markdown, and leaves text without any as it is', async () => {
  const { drafts } = await read({
    'notes/j.org': lines(
      '* [2021-03-14 Sun] Sums',
      '2*3*4 and/or a_b',
      '* [2021-03-15 Mon] Walk',
      'A *long* /wet/ one, 2*3*4, by [[https://example.org][the mill]].',
      '[[file:img/a.png]]',
      '- [X] boots',
      '  + laces',
      '| a | b |',
      '|---+---|',
      '| 1 | 2 |',
      '#+begin_src sh',
      'ls *.org',
      '#+end_src',
    ),
    'notes/img/a.png': PHOTO,
  });
  expect(drafts[0]).toMatchObject({ text: '2*3*4 and/or a_b', markup: 'plain' });
  expect(drafts[1]?.text).toBe(
    lines(
      'A **long** *wet* one, 2\\*3\\*4, by [the mill](<https://example.org>).',
      '![](attachment:draft-0)',
      '- [x] boots',
      '   - laces',
      '\n| a | b |\n| --- | --- |\n| 1 | 2 |\n',
      '````\nls *.org\n````',
    ),
  );
});

it('points out what is undated or encrypted', async () => {
  const { drafts, warnings, skipped } = await read({
    'j.org': lines(
      '* Ideas',
      'Ask about the trip on <2021-06-01 Tue>.',
      '* [2021-03-14 Sun] Secret :crypt:',
      '-----BEGIN PGP MESSAGE-----\n\njA0ECQMC\n-----END PGP MESSAGE-----',
    ),
  });
  expect(drafts).toMatchObject([{ title: 'Ideas', when: null }]);
  expect(warnings).toContainEqual({ where: 'j.org, line 1', why: expect.stringContaining('undated') });
  expect(skipped).toEqual([
    { where: 'j.org, line 3', why: expect.stringContaining('“Secret” is encrypted') },
  ]);
});
