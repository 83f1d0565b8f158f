import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { dayRangeOf, dayText } from '../../diary/when.ts';
import type { QueryContext } from '../../language/reading.ts';
import { contextOf } from '../../language/testing/context.ts';
import { closenessTo } from '../rank/closeness.ts';
import { readQuery } from './read-query.ts';

const DIARY = ['Thai with April, who says hello.', 'Tea at April’s.', 'We went on the march.'];
const read = (text: string, overrides: Partial<QueryContext> = {}) =>
  readQuery(text, contextOf(DIARY, overrides));

async function likeliest(text: string, overrides: Partial<QueryContext> = {}) {
  const [range] = (await read(text, overrides)).when?.ranges ?? [];
  return range && `${dayText(range.from)} ${dayText(range.to)}`;
}

async function closenessOf(text: string, when: string, minute = -1) {
  const { from, to } = dayRangeOf(when);
  return closenessTo((await read(text)).when!)(from, to, minute);
}

describe('one stretch of days, asked on Tuesday 1 July 2025', () => {
  it.each([
    ['10 May 2024', '2024-05-10 2024-05-10'],
    ['May 10th, 2024', '2024-05-10 2024-05-10'],
    ['Friday the 10th of May 2024', '2024-05-10 2024-05-10'],
    ['2024-05-10', '2024-05-10 2024-05-10'],
    ['25/12/19', '2019-12-25 2019-12-25'],
    ['February 2020', '2020-02-01 2020-02-29'],
    ['2019', '2019-01-01 2019-12-31'],
    ['in the 90s', '1990-01-01 1999-12-31'],
    ['yesterday’s', '2025-06-30 2025-06-30'],
    ['last Friday', '2025-06-27 2025-06-27'],
    ['the weekend before last', '2025-06-21 2025-06-22'],
    ['last week', '2025-06-23 2025-06-29'],
    ['six months ago', '2025-01-01 2025-01-31'],
    ['three years ago today', '2022-07-01 2022-07-01'],
    ['last summer', '2024-06-01 2024-08-31'],
    ['this spring', '2025-03-01 2025-05-31'],
    ["the summer of '19", '2019-06-01 2019-08-31'],
    ['winter 2023', '2022-12-01 2023-02-28'],
    ['autumn of last year', '2024-09-01 2024-11-30'],
    ['two Christmases ago', '2023-12-24 2023-12-27'],
    ['Easter Sunday 2024', '2024-03-31 2024-03-31'],
    ['Good Friday 2019', '2019-04-19 2019-04-19'],
    ['Thanksgiving 2022', '2022-11-24 2022-11-27'],
    ['Passover 2024', '2024-04-22 2024-04-30'],
    ['the May bank holiday 2023', '2023-05-29 2023-05-29'],
    ['2019ish', '2019-01-01 2019-12-31'],
    ['early 2021', '2021-01-01 2021-05-12'],
    ['the end of last month', '2025-06-23 2025-06-30'],
    ['the first weekend of May 2023', '2023-05-06 2023-05-07'],
    ['between March and May 2023', '2023-03-01 2023-05-31'],
    ['November to February 2023', '2022-11-01 2023-02-28'],
    ['10-14 June 2022', '2022-06-10 2022-06-14'],
    ['2019-2021', '2019-01-01 2021-12-31'],
    ['before 2020', '2015-01-01 2019-12-31'],
    ['since March', '2025-03-01 2025-07-01'],
    ['the week before Christmas Day 2023', '2023-12-18 2023-12-24'],
  ])('%s', async (phrase, days) => {
    expect(await likeliest(`swimming ${phrase}`)).toBe(days);
  });

  it('turns the seasons round in the south', async () => {
    expect(await likeliest('last summer', { hemisphere: 'south' })).toBe('2024-12-01 2025-02-28');
  });

  it('takes the date out of the topic, but leaves a holiday in', async () => {
    expect((await read('dentist in early March 2023')).topic).toBe('dentist');
    expect((await read('Christmas market last year')).topic).toBe('Christmas market');
    expect((await read('what did I do last weekend')).topic).toBe('');
  });

  it('reads the words as plain text once their chip is removed', async () => {
    const [chip] = (await read('dentist last summer')).chips;
    const reading = await read('the dentist, last summer', { dismissed: [chip!.id] });
    expect(reading).toMatchObject({ when: null, chips: [], topic: 'the dentist, last summer' });
  });
});

describe('words that only look like dates', () => {
  it.each([
    'Thai with April',
    'April’s party',
    'the march I went on',
    'it may be broken',
    'had a bad fall',
    'we sat in the sun',
    'our last night in Rome',
    'night shift',
    'reading 1984',
    'our weekend away',
  ])('%s', async (text) => {
    expect((await read(text)).when).toBeNull();
  });

  it('tells the person from the month in one query', async () => {
    const { chips } = await read('bluebells with April in May');
    expect(chips.map(({ kind, label }) => `${kind} ${label}`)).toEqual(['when May', 'who April']);
    expect((await read('bluebells in April')).people).toEqual([]);
  });
});

describe('closeness', () => {
  it('is full inside the days and fades outside them', async () => {
    const [inside, near, far] = await Promise.all(
      ['2023-03-15', '2023-04-05', '2023-09-01'].map((day) => closenessOf('March 2023', day)),
    );
    expect(inside).toBe(1);
    expect(near).toBeGreaterThan(0.5);
    expect(near).toBeLessThan(1);
    expect(far).toBeLessThan(0.001);
  });

  it('takes in both of two guesses', async () => {
    expect(await closenessOf('two or three years ago', '2022-03-01')).toBe(1);
    expect(await closenessOf('two or three years ago', '2023-11-01')).toBe(1);
  });

  it('lets a month recur in every year', async () => {
    expect(await closenessOf('in May', '2016-05-20')).toBe(1);
    expect(await closenessOf('in May', '2024-05-02')).toBe(1);
  });

  it('prefers the weekday and the time of day', async () => {
    expect(await closenessOf('a Sunday in May', '2024-05-05')).toBeGreaterThan(
      await closenessOf('a Sunday in May', '2024-05-06'),
    );
    expect(await closenessOf('at night', '2024-05-05', 60)).toBeGreaterThan(
      await closenessOf('at night', '2024-05-05', 720),
    );
  });

  it('gives little to an entry that is dated only by its year', async () => {
    expect(await closenessOf('10 May 2024', '2024')).toBeLessThan(0.1);
  });
});

describe('anchors', () => {
  const facts = [{ kind: 'period', phrase: 'university', from: '2009-09', to: '2012-06' }] as const;

  it('dates a taught period, and the days beside it', async () => {
    expect(await likeliest('exams at university', { facts })).toBe('2009-09-01 2012-06-30');
    expect(await likeliest('the summer after university', { facts })).toBe('2012-06-01 2012-08-31');
    expect(await read('exams at university', { facts })).toMatchObject({
      topic: 'exams',
      chips: [{ kind: 'fact' }],
    });
  });

  it('looks an event up in the diary', async () => {
    const guesses = [
      { when: '2023-06-16T10:00', weight: 1 },
      { when: '2024-06-16', weight: 0.5 },
    ];
    const findEvents = async (text: string) => (/the wedding|first day in Rome/.test(text) ? guesses : []);
    expect(await likeliest('our third night in Rome', { findEvents })).toBe('2023-06-18 2023-06-18');
    expect(
      (await read('the day after the wedding', { findEvents })).when?.ranges.map(({ weight }) => weight),
    ).toEqual([1, 0.5]);
    expect(await likeliest('haircut just before the wedding', { findEvents })).toBe('2023-06-13 2023-06-15');
    const anyEvent = { findEvents: async () => guesses };
    expect((await read('haircut before the interview', anyEvent)).topic).toBe('haircut');
    expect((await read('looking after the dog', anyEvent)).when).toBeNull();
    expect(await likeliest('the day after the wedding', { findEvents })).toBe('2023-06-17 2023-06-17');
    expect(await read('the day after the flood', { findEvents })).toMatchObject({
      when: null,
      topic: 'the day after the flood',
    });
  });
});

it('gives real, ordered days for any jumble of date words', async () => {
  const word = fc.constantFrom(
    ...'last this the of in to and before after since early end first two 31 2020 99/99/99 0 ago week weekend May summer Easter Friday night @0 - 3pm between'.split(
      ' ',
    ),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(word, { maxLength: 9 }), async (words) => {
      for (const { from, to, weight } of (await read(words.join(' '))).when?.ranges ?? []) {
        expect(
          Number.isInteger(from) && Number.isInteger(to) && from <= to && weight > 0 && weight <= 1,
        ).toBe(true);
      }
    }),
    { seed: 4, numRuns: 400 },
  );
});

describe('"about"', () => {
  it.each([
    'about the night the power went out',
    'a poem about the morning',
    'the dream about night trains',
    'dumplings at the night market',
    'walking around the evening fair',
  ])('says what of, and not when, in: %s', async (text) => {
    expect(await read(text)).toMatchObject({ when: null, topic: text });
  });

  it('leaves a season that is the subject in the topic', async () => {
    expect((await read('a song about the summer')).topic).toBe('a song about the summer');
  });

  it.each(['about midnight', 'at about 3am', 'about two years ago', 'about May 2020', 'round about Easter'])(
    'says roughly when in: %s',
    async (date) => {
      expect((await read(`foxes ${date}`)).when?.label).toContain('about');
    },
  );
});
