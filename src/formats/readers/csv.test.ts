import { describe, expect, it } from 'vitest';
import { entriesOf, read } from '../testing/files.ts';

const CLEAN = [
  ['2023-05-14', 'Rain, then sun'],
  ['2023-05-15', 'Wind'],
];

describe('a spreadsheet as people save it', () => {
  it.each([
    ['a sep= line', 'sep=;\nDATE;TEXT\n2023-05-14;Rain, then sun\n2023-05-15;Wind'],
    [
      'a dated title and empty rows',
      'Exported,2025-01-15\n,\nDate,Note\n\n2023-05-14,"Rain, then sun"\n,\n2023-05-15,Wind\n,,\n',
    ],
    ['no header', '14/05/2023\tRain, then sun\n15/05/2023\tWind'],
    ['unknown names in another order', 'Kirjaus|Milloin\nRain, then sun|14.5.2023\nWind|15.5.2023'],
    ['a row of totals', 'Date,Note,Km\n2023-05-14,"Rain, then sun",2\n2023-05-15,Wind,3\nTotal,,5'],
    [
      'a wordy detail',
      'Date,Weather,Happenings\n2023-05-14,cold with a north wind,"Rain, then sun"\n2023-05-15,mild and very grey,Wind',
    ],
    ['serial dates', 'Date,Entry\n45060,"Rain, then sun"\n45061,Wind'],
    ['days shown as midnight', 'Date,Entry\n5/14/2023 0:00,"Rain, then sun"\n5/15/2023 0:00,Wind'],
    [
      'a column each for year, month and day',
      'Year,Month,Day,Note\n2023,May,14,"Rain, then sun"\n2023,5,15,Wind',
    ],
    ['commas typed without quotes', 'date,note\n2023-05-14,Rain, then sun\n2023-05-15,Wind'],
    [
      'a repeated header and an index',
      '#,Day,Entry\n1,2023-05-14,"Rain, then sun"\n#,Day,Entry\n2,2023-05-15,Wind',
    ],
    ['an empty first column', ',Date,Notes,\n,"May 14, 2023","Rain, then sun",\n,"May 15, 2023",Wind,'],
    ['a space after each comma', 'Date, Notes\n2023-05-14, "Rain, then sun"\n2023-05-15, Wind'],
    ['text in a column called Journal', 'Date,Journal\n2023-05-14,"Rain, then sun"\n2023-05-15,Wind'],
    [
      'text in a column called Activity',
      'Date,Weekday,Activity\n2023-05-14,Sunday,"Rain, then sun"\n2023-05-15,Monday,Wind',
    ],
  ])('gives the same entries with %s', async (_, text) => {
    expect(await entriesOf({ 'diary.csv': text })).toEqual(CLEAN);
  });

  it('joins a time column, and lets a weekday column settle day and month', async () => {
    expect(await entriesOf({ 'd.csv': 'Day,Date,Time,Note\nMonday,1/2/23,8:30 pm,A' })).toEqual([
      ['2023-01-02T20:30', 'A'],
    ]);
  });

  it('puts an instant in the zone that its row names', async () => {
    const text = 'date,timeZoneIdentifier,text\n2023-07-15T06:30:00Z,America/Los_Angeles,A';
    expect(await entriesOf({ 'd.csv': text })).toEqual([['2023-07-14T23:30:00', 'A']]);
  });

  it('keeps a row whose date cannot be read, and says so', async () => {
    const { drafts, warnings } = await read({ 'd.csv': 'Date,Note\n2023-05-14,A\nlast spring,B' });
    expect(drafts[1]).toMatchObject({ when: null, text: 'B', extra: { Date: 'last spring' } });
    expect(warnings).toEqual([{ where: 'd.csv, row 3', why: expect.stringContaining('“last spring”') }]);
  });

  it('does not let a stray quotation mark swallow the rows below', async () => {
    expect(await entriesOf({ 'd.csv': 'Date,Note\n2023-05-14,"Hello" she said\n2023-05-15,"Wind"' })).toEqual(
      [
        ['2023-05-14', '"Hello" she said'],
        ['2023-05-15', 'Wind'],
      ],
    );
  });

  it('keeps the answers to several questions, each under its question', async () => {
    const text =
      'Timestamp,Best moment,Grateful for,Mood\n2023-05-14 21:00,The walk home by the canal,A friend who rang up,7';
    expect((await read({ 'd.csv': text })).drafts).toMatchObject([
      {
        when: '2023-05-14T21:00',
        text: 'Best moment: The walk home by the canal\n\nGrateful for: A friend who rang up',
        extra: { Mood: '7' },
      },
    ]);
  });

  it('follows the user’s corrections', async () => {
    const file = { 'd.csv': 'a,b,c\n2023-05-14,Kirkby Lonsdale,Swam' };
    expect((await read(file)).tables[0]?.columns.map(({ role }) => role)).toEqual(['date', 'text', 'other']);
    const { drafts } = await read(file, { columns: { 'd.csv': ['date', 'place', 'text'] } });
    expect(drafts).toMatchObject([{ text: 'Swam', place: { name: 'Kirkby Lonsdale' } }]);
  });

  it('is not what prose with commas is taken for', async () => {
    const { formats } = await read({
      'd.txt': 'Notes, mostly\n\nMay 14, 2023\nRain, then sun\n\nMay 15, 2023\nWind, again',
    });
    expect(formats).toMatchObject([{ id: 'text' }]);
  });
});
