import { describe, expect, test } from 'vitest';
import { AXES } from '../../diary/encoding.ts';
import { fakeEncoder } from '../testing/fake-encoder.ts';
import { testDiary } from '../testing/test-diary.ts';

const encoder = fakeEncoder({ batchSize: 64, synonyms: { seaside: 'beach', flying: 'kites' } });

/** Each line is long enough to be a passage of its own. */
function longText(lines: string[]) {
  const padding = (at) => Array.from({ length: 20 }, (_, word) => `pad${at}x${word}`).join(' ');
  return lines.map((line, at) => `${line} ${padding(at)}.`).join('\n');
}

async function diaryOf(entries, model = encoder) {
  const chores = Array.from({ length: 20 }, (_, at) => ({ text: `Some ironing, load ${at}.` }));
  const diary = await testDiary([...chores, ...entries]);
  await diary.embedAll(model);
  return diary;
}

const hitOf = ({ hits }, id) => hits.find(({ memory }) => memory.id === id);
const shareOf = (hit, label) => hit.shares.find((share) => share.label.startsWith(label))?.value ?? 0;

describe('in long entries', () => {
  test.each([
    ['person', 'with Marta', 'Then I had tea with Marta,', { people: ['Marta'] }],
    ['place', 'in Whitby', 'Then I took the train to Whitby,', { place: { name: 'Whitby' } }],
  ])('a %s counts anywhere, and the passage shown tells of the event', async (_, named, line, fields) => {
    const entry = (id, last) => ({
      id,
      text: longText(['Up early', 'Kites on the beach', 'Rain', 'Soup', last]),
    });
    const diary = await diaryOf([
      entry('without', 'Then I had a bath,'),
      entry('with', line),
      { id: 'name-only', text: 'Paid the gas bill.', ...fields },
    ]);
    const found = await diary.search(`flying at the seaside ${named}`, encoder);
    const [best] = found.hits;
    expect(best.memory.id).toBe('with');
    expect(best.memory.text.slice(best.passage.start, best.passage.end)).toMatch(/^Kites on the beach/);
    expect(shareOf(best, 'People and places')).toBeGreaterThan(1);
    expect(shareOf(hitOf(found, 'without'), 'People and places')).toBe(0);
    // The name is three passages from the event, and counts as fully as the event's own words.
    expect(best.measures.memoryTokens).toBeCloseTo(0, 2);
  });

  test('an event that runs over two passages beats the same words far apart', async () => {
    const diary = await diaryOf([
      { id: 'apart', text: longText(['Kites', 'Rain', 'Soup', 'Bed', 'Beach']) },
      { id: 'together', text: longText(['Kites', 'Beach', 'Soup', 'Bed', 'Rain']) },
    ]);
    const found = await diary.search('flying at the seaside', encoder);
    expect(hitOf(found, 'together').score).toBeGreaterThan(hitOf(found, 'apart').score + 1);
  });

  test('a rare name counts for more than a common one', async () => {
    const diary = await diaryOf([
      { id: 'rare', text: 'Tea.', people: ['Marta'] },
      ...Array.from({ length: 10 }, (_, at) => ({ id: `common-${at}`, text: 'Tea.', people: ['Oskar'] })),
    ]);
    const found = await diary.search('tea with Oskar and Marta', encoder);
    expect(hitOf(found, 'rare').measures.names).toBeGreaterThan(2 * hitOf(found, 'common-0').measures.names);
  });
});

describe('the branches', () => {
  /** An encoder in which one branch alone takes "puppy" for "dog". */
  function knowingOnly(axis, gate) {
    const knowing = fakeEncoder({ synonyms: { puppy: 'dog' } });
    const from = 384 * (1 + AXES.indexOf(axis));
    async function encodeQuery(text) {
      const encoding = await encoder.encodeQuery(text);
      encoding.vectors.set((await knowing.encodeQuery(text)).vectors.subarray(0, 384), from);
      return { ...encoding, gate: Float32Array.from(gate) };
    }
    return { ...encoder, encodeQuery };
  }

  test.each([
    ['time', 'When'],
    ['place', 'Where'],
    ['person', 'Who'],
  ])('%s has a share of its own, as far as the gate allows', async (axis, label) => {
    const diary = await diaryOf([{ id: 'dog', text: 'Dog.' }]);
    const dogUnder = async (gate) =>
      hitOf(await diary.search('puppy', knowingOnly(axis, gate), { limit: 30 }), 'dog');
    const open = await dogUnder(AXES.map((each) => Number(each === axis)));
    expect(open.measures[axis]).toBeGreaterThan(3);
    expect(shareOf(open, label)).toBeGreaterThan(0);
    const other = await diaryOf([{ id: 'dog', text: 'Dog.' }]);
    const shut = await other.search('puppy', knowingOnly(axis, [0, 0, 0, 1]), { limit: 30 });
    expect(shareOf(hitOf(shut, 'dog'), label)).toBe(0);
  });

  test('the event branch finds an entry that nothing else would shortlist', async () => {
    const notes = Array.from({ length: 400 }, (_, at) => ({ text: `Note${at}.` }));
    const diary = await diaryOf([{ id: 'dog', text: 'Dog.' }, ...notes]);
    const model = knowingOnly('event', [0, 0, 0, 1]);
    expect(await diary.ids('puppy', model, { limit: 100 })).toContain('dog');
    expect(await diary.ids('puppy', model, { without: ['axis'], limit: 100 })).not.toContain('dog');
  });
});
