import { describe, expect, it } from 'vitest';
import type { CatalogueEntry, KeptOut } from '../diary/catalogue.ts';
import { createRenamer } from '../language/names/renaming.ts';
import { underCurrentNames, withKeptOut, withoutKeptOut } from './kept-out.ts';
import { anniversariesOf } from './on-this-day.ts';
import { catalogue, entry, message } from './testing/entries.ts';

const NOTHING: KeptOut = { entries: [], people: [], periods: [] };

function shown(entries: CatalogueEntry[], today: string, keptOut: Partial<KeptOut> = {}) {
  return anniversariesOf(catalogue(...entries), today, { ...NOTHING, ...keptOut }).map(
    ({ card, yearsAgo }) => `${card[0].id} ${yearsAgo}`,
  );
}

describe('anniversariesOf', () => {
  const june = [
    entry('today', '2025-06-10T08:00'),
    entry('one', '2024-06-10T20:00', { people: ['Ann'] }),
    entry('five', '2020-06-10'),
    entry('near', '2023-06-12'),
    entry('nearer', '2022-06-09'),
    entry('far', '2023-06-14'),
    entry('vague', '2023-06'),
    entry('future', '2027-06-10'),
    entry('undated', null),
  ];

  it('shows this day of earlier years only', () => {
    expect(shown(june, '2025-06-10T12:00')).toEqual(['one 1', 'five 5']);
  });

  it.each([{ entries: ['one'] }, { people: ['Ann'] }, { periods: [{ from: '2024-05', to: '2024-06' }] }])(
    'keeps out %o',
    (keptOut) => {
      expect(shown(june, '2025-06-10', keptOut)).toEqual(['five 5']);
    },
  );

  it('falls back on the days around, nearest first', () => {
    expect(shown(june, '2025-06-10', { entries: ['one', 'five'] })).toEqual(['nearer 3', 'near 2']);
  });

  it("keeps out a chat's whole day for one message", () => {
    const chat = [message('hi', '2024-06-10T09:00'), message('ex', '2024-06-10T10:00', { people: ['Ex'] })];
    expect(shown(chat, '2025-06-10')).toEqual(['hi 1']);
    expect(shown(chat, '2025-06-10', { people: ['Ex'] })).toEqual([]);
  });

  it('remembers 29 February on the 28th, unless the year has one', () => {
    const leap = [entry('leap', '2020-02-29'), entry('eve', '2021-02-28')];
    expect(shown(leap, '2023-02-28')).toEqual(['eve 2', 'leap 3']);
    expect(shown(leap, '2024-02-28')).toEqual(['eve 3']);
  });

  it('looks across New Year without calling yesterday a year ago', () => {
    expect(shown([entry('yesterday', '2024-12-31'), entry('eve', '2023-12-31')], '2025-01-01')).toEqual([
      'eve 1',
    ]);
  });
});

describe('what is kept out', () => {
  const period = { from: '2020-03', to: '2020' };

  it('holds each thing once, and lets it go again', () => {
    const once = withKeptOut(NOTHING, { people: ['Ann'], periods: [period] });
    expect(withKeptOut(once, { people: ['Ann'], periods: [{ ...period }] })).toEqual(once);
    expect(withoutKeptOut(once, { periods: [{ ...period }] })).toEqual({ ...NOTHING, people: ['Ann'] });
  });

  it('follows a person through nicknames and renames', () => {
    const rename = createRenamer(
      {
        facts: [{ kind: 'alias', phrase: 'bill', means: 'Will' }],
        nameEdits: [{ kind: 'person', name: 'Will', renamedTo: 'William' }],
      },
      () => undefined,
    );
    const keptOut = { ...NOTHING, people: ['Bill', 'Zoe'] };
    expect(underCurrentNames(keptOut, ['Ann', 'William', 'Zoë'], rename).people).toEqual(['William', 'Zoë']);
  });

  it('refuses a period that is backwards or no date', () => {
    expect(() => withKeptOut(NOTHING, { periods: [{ from: '2021', to: '2020-12' }] })).toThrow('ends before');
    expect(() => withKeptOut(NOTHING, { periods: [{ from: '', to: '2020' }] })).toThrow('first and a last');
  });
});
