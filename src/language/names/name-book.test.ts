import { describe, expect, it } from 'vitest';
import type { Knowledge } from '../../diary/facts.ts';
import { noteAt } from '../../diary/testing/notes.ts';
import { bookOf, memoriesOf } from '../testing/context.ts';
import { mentionsOf } from './mentions.ts';

function namesOf(entries: Parameters<typeof memoriesOf>[0], knowledge: Partial<Knowledge> = {}) {
  const memories = memoriesOf(entries);
  const book = bookOf(memories, knowledge);
  return memories.map((memory) => book.resolve(mentionsOf(memory, book.language)));
}

describe('names in text', () => {
  it.each([
    ['Drove to Whitby with Priya. Took Bramble too.', ['Priya'], ['Whitby']],
    ['Dined with Sir W. Warren in Fleet Street.', ['Sir W. Warren'], ['Fleet Street']],
    ['Coffee with Sarah K. Told her everything.', ['Sarah K'], []],
    ['Mum rang about Dr. Okafor’s letter.', ['Mum', 'Dr. Okafor'], []],
    ['Book club at April’s. In April we read nothing.', ['April'], []],
    ['Sir W, as ever, was late to St. James’s.', [], ['St. James']],
    ['Flew to São Paulo with Zoë.', ['Zoë'], ['São Paulo']],
    ['Freezing. The Fiesta died on Monday, so I was LATE. I’m sad.', [], []],
    ['Thai food on Mother’s Day. See https://example.org/Paris #Rome', [], []],
  ])('%s', (text, people, places) => {
    expect(namesOf([text])).toEqual([{ people, places }]);
  });

  it('trusts a sentence’s first word once the rest of the diary vouches for it', () => {
    expect(namesOf(['Tendai brought cake.'])[0]?.people).toEqual([]);
    expect(namesOf(['Tendai brought cake.', 'Lunch with Tendai.'])[0]?.people).toEqual(['Tendai']);
  });

  it('marks where a name stands, a new one too', () => {
    expect(bookOf([]).findIn('Tea with Anna’s dog')).toEqual([
      { kind: 'person', name: 'Anna', start: 9, end: 13 },
    ]);
  });
});

describe('fields', () => {
  it('puts the entry’s own place first, spelled as the field has it', () => {
    const [first, second] = namesOf([
      { text: 'Better than in London.', place: { name: 'Rynek, Kraków' } },
      'Missing Krakow.',
    ]);
    expect(first?.places).toEqual(['Rynek', 'Kraków', 'London']);
    expect(second?.places).toEqual(['Kraków']);
  });

  it('calls a place without a name by its coordinates', () => {
    const place = { name: '', latitude: 53.801, longitude: -1.549 };
    expect(namesOf([{ place }])[0]?.places).toEqual(['53.80°N 1.55°W']);
  });

  it('leaves a first name apart from the one chat member who has it', () => {
    const [, reply] = namesOf([{ author: 'Anna Plumber' }, { author: 'Jo', text: 'Thanks, Anna!' }]);
    expect(reply?.people).toEqual(['Jo', 'Anna']);
  });

  it('does not let a contact turn a place into a person', () => {
    expect(namesOf(['Back in Leeds.', { author: 'Leeds Dentist' }])[0]).toEqual({
      people: [],
      places: ['Leeds'],
    });
    const names = namesOf([{ author: 'Paris' }, 'Rain in Paris.', 'Lost in Paris.', 'Ill in Paris.']);
    expect(names.slice(0, 2)).toEqual([
      { people: ['Paris'], places: [] },
      { people: [], places: ['Paris'] },
    ]);
  });
});

describe('addresses', () => {
  const CAFES = ['Café Central, Vienna', 'Café Central, Madrid'];
  const placesOf = (addresses: string[], edits: [string, string | null][] = []) =>
    namesOf(
      addresses.map((name) => ({ place: { name } })),
      { nameEdits: edits.map(([name, renamedTo]) => ({ kind: 'place', name, renamedTo })) },
    ).map(({ places }) => places[0]);

  it.each([
    [CAFES, CAFES],
    [
      ['Springfield, Ohio, USA', 'Springfield, Illinois, USA', 'Springfield, Ohio', 'Springfield'],
      ['Springfield, Ohio', 'Springfield, Illinois', 'Springfield, Ohio', 'Springfield'],
    ],
    [
      ['Newport, Wales', 'Newport, England'],
      ['Newport, Wales', 'Newport, England'],
    ],
    [
      ['The Fenton, Leeds LS2 3ED, UK', 'the fenton, Woodhouse, Leeds, England', 'The Fenton'],
      ['The Fenton', 'The Fenton', 'The Fenton'],
    ],
  ])('names %j', (addresses, names) => {
    expect(placesOf(addresses)).toEqual(names);
  });

  it('applies an edit of the shared name to both, and of a whole address to one', () => {
    expect(placesOf(CAFES, [['Café Central', 'Central']])).toEqual(['Central, Vienna', 'Central, Madrid']);
    expect(placesOf(CAFES, [['Café Central', null]])).toEqual(['Vienna', 'Madrid']);
    expect(placesOf(CAFES, [['Café Central', 'Café Central, Vienna']])).toEqual(CAFES);
    expect(placesOf(CAFES, [['Café Central, Madrid', 'Café Central, Vienna']])).toEqual([CAFES[0], CAFES[0]]);
    expect(placesOf(['Café Central, Madrid'], [['Café Central, Madrid', 'Jazz bar']])).toEqual(['Jazz bar']);
  });
});

describe('notes about computing', () => {
  it('takes no program for a place', () => {
    const names = namesOf([
      'Right-click the folder and choose Reveal in Finder.',
      'Enable the plugin under Settings, then open the sidebar. Such notes are listed in Unlinked mentions.',
      'How to format text in Obsidian. Markdown syntax works in every tab.',
      'Links work well in Obsidian.',
      'Your files stay yours, and open in Obsidian or any editor.',
    ]);
    expect(names.flatMap(({ people, places }) => [...people, ...places])).toEqual([]);
  });

  it('takes no program for a person, and keeps the people who work on one', () => {
    const names = namesOf([
      'The plugin keeps its settings in a database. It is compatible with Zotfile. Page has a new sidebar.',
      'Moved everything to Notion, with Todoist for the rest.',
      'The server, the app and the database are slow. Meeting with Oyelaran tomorrow. Sort it out with Priya.',
    ]);
    expect(names.flatMap(({ people, places }) => [...people, ...places])).toEqual(['Oyelaran', 'Priya']);
  });

  it('reads a note’s links as words, and its code not at all', () => {
    const text = 'Lunch with [Oyelaran](Oyelaran.md).\n```\nprint("dinner with Foobar in Lisbon")\n```';
    expect(namesOf([{ text, note: noteAt('Vault/a.md') }])).toEqual([{ people: ['Oyelaran'], places: [] }]);
  });

  it('keeps the places of someone who writes about computers', () => {
    const names = namesOf([
      'Fixed the server, the app and the database. Then we ate chips in Whitby.',
      'Installed the software at the office in Harrogate.',
      'The server in Lisbon is down.',
    ]);
    expect(names.flatMap(({ places }) => places)).toEqual(['Whitby', 'Harrogate', 'Lisbon']);
  });
});

describe('what the user has said', () => {
  const entries = ['Out with Bill, then with William.'];
  const edit = (name: string, renamedTo: string | null) => ({ kind: 'person' as const, name, renamedTo });

  it('merges by an alias, however it was typed', () => {
    const facts = [{ kind: 'alias' as const, phrase: 'bill', means: 'william' }];
    expect(namesOf(entries, { facts })[0]?.people).toEqual(['William']);
  });

  it('follows a chain of edits to its end, which may be no name', () => {
    expect(
      namesOf(entries, { nameEdits: [edit('Bill', 'William'), edit('William', 'Wm')] })[0]?.people,
    ).toEqual(['Wm']);
    expect(namesOf(entries, { nameEdits: [edit('Bill', null)] })[0]?.people).toEqual(['William']);
  });

  it('survives a loop', () => {
    const nameEdits = [edit('Bill', 'William'), edit('William', 'Bill')];
    expect(namesOf(entries, { nameEdits })[0]?.people).toHaveLength(2);
  });
});
