import { describe, expect, it } from 'vitest';
import { language as english } from '../language/en/language.ts';
import { meaningOf } from '../language/fact-keys.ts';
import { bookOf, memoriesOf } from '../language/testing/context.ts';
import { candidateFacts, withoutConflicts } from './distil.ts';
import { citeSpots } from './evidence.ts';
import { surveyDiary } from './survey.ts';

async function proposalsFor(entries: Parameters<typeof memoriesOf>[0]) {
  const memories = memoriesOf(entries);
  const book = bookOf(memories);
  return withoutConflicts(candidateFacts(await surveyDiary([memories], book), book), [], english);
}

const proposed = async (entries: Parameters<typeof memoriesOf>[0]) =>
  (await proposalsFor(entries)).map(({ fact }) => `${fact.phrase} = ${meaningOf(fact)}`);

describe('relations', () => {
  it.each([
    ['Called on my little sister Josie.', ['my sister = Josie']],
    ['Lunch with Marta, my boss.', ['my boss = Marta']],
    ['Tea with Anna. Her husband Rob cooked.', ["Anna's husband = Rob"]],
    ['Chatted with Maureen from next door.', ['my neighbour = Maureen']],
    ['Out with my sister, Tom and the dog.', []],
    ['Bumped into my old boss Marta.', []],
  ])('%s', async (text, facts) => {
    expect(await proposed([text])).toEqual(facts);
  });

  it('cites the sentence that says so', async () => {
    const entries = ['Rain all day. Called on my sister Josie. Early night.'];
    const [proposal] = await proposalsFor(entries);
    expect(citeSpots(proposal?.citations ?? [], memoriesOf(entries), english)).toMatchObject([
      { memoryId: 'm0', quote: 'Called on my sister Josie. ' },
    ]);
  });

  it('gives “my” in a chat to whoever said it', async () => {
    expect(await proposed([{ kind: 'message', author: 'Jo', text: 'Out with my brother Sam' }])).toEqual([
      "Jo's brother = Sam",
    ]);
  });

  it('guesses a colleague from entries about work', async () => {
    const work = Array.from({ length: 3 }, () => 'Late shift with Denise.');
    const rest = Array.from({ length: 12 }, () => 'A walk with Owen.');
    expect(await proposed([...work, ...rest])).toEqual(['my colleague = Denise']);
  });
});

describe('other names', () => {
  it('joins a nickname to the one name that it fits', async () => {
    expect(await proposed(['Out with Mel.', 'Out with Melanie.'])).toEqual(['Mel = Melanie']);
    expect(await proposed(['Out with Mel.', 'Out with Melanie.', 'Out with Melissa.'])).toEqual([]);
  });

  it('keeps apart two people who are listed together', async () => {
    expect(await proposed(['Out with Sam and Samuel.', 'Out with Samuel.'])).toEqual([]);
  });
});

describe('periods', () => {
  const at = (name: string, when: string) => ({ when, place: { name }, text: 'A day.' });
  const months = (name: string, year: number) =>
    Array.from({ length: 9 }, (_, month) => at(name, `${year}-0${month + 1}-10`));

  it('names a trip after the narrowest place that covers it', async () => {
    const trip = [
      at('Alfama, Lisbon, Portugal', '2022-05-13'),
      at('Belém, Lisbon, Portugal', '2022-05-15'),
      at('Graça, Lisbon, Portugal', '2022-05-16'),
    ];
    expect(await proposed(trip)).toEqual(['the Lisbon trip = 2022-05-13 to 2022-05-16']);
  });

  it('takes months in one place for a home, unless there was never another', async () => {
    expect(await proposed(months('Hull', 2018))).toEqual([]);
    expect(await proposed([...months('Hull', 2018), ...months('York', 2019)])).toEqual([
      'when I lived in Hull = 2018-01-10 to 2018-09-10',
      'when I lived in York = 2019-01-10 to 2019-09-10',
    ]);
  });
});
