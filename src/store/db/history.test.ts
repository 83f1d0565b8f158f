import { beforeEach, describe, expect, it, vi } from 'vitest';
import { createMemory, type Memory } from '../../diary/memory.ts';
import { newBrowserForEachTest, openVault } from '../testing/vaults.ts';

const SENTENCE = 'We walked along the harbour wall until the rain came in from the sea. ';

newBrowserForEachTest();
beforeEach(() => {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date('2024-03-01T10:00:00Z') });
});

/** Saves each text in turn, as an editor does, and gives the texts of the earlier versions. */
async function historyAfter(texts: string[], pauseMs = 1000) {
  const { diary } = await openVault().stores();
  let memory = createMemory();
  for (const text of texts) {
    memory = (await diary.save({ ...memory, text }, { base: memory, since: 0 })).memory;
    vi.setSystemTime(Date.now() + pauseMs);
  }
  return (await diary.versions(memory.id)).map(({ text }) => text);
}

const typing = (text: string) =>
  Array.from({ length: text.length / 5 }, (_, at) => text.slice(0, 5 * at + 5));

describe('earlier versions', () => {
  it('keeps one of a sitting spent typing and mending a word', async () => {
    const texts = [
      ...typing(SENTENCE),
      `${SENTENCE}Teh`,
      `${SENTENCE}The`,
      `${SENTENCE}The end`,
      `${SENTENCE}The end.`,
    ];
    expect(await historyAfter(texts)).toEqual([`${SENTENCE}The end`]);
  });

  it('keeps one of each sitting', async () => {
    expect(await historyAfter(['a', 'ab', 'abc', 'abcd'], 3_600_000)).toEqual(['abc', 'ab', 'a']);
  });

  it('keeps the text from before it was all cut, however much is typed afterwards', async () => {
    expect(await historyAfter([...typing(SENTENCE), '', ...typing('Something else.'.repeat(9))])).toContain(
      SENTENCE,
    );
  });

  it('keeps the text from before Backspace was held', async () => {
    const texts = [
      ...typing(SENTENCE),
      ...typing(SENTENCE).reverse(),
      ...typing('We waited at home all day long.....'),
    ];
    expect(await historyAfter(texts)).toContain(SENTENCE);
  });

  it('keeps a text that is replaced by a longer one', async () => {
    const longer = 'Nothing happened. '.repeat(9);
    expect(await historyAfter([SENTENCE, longer, `${longer}a`, `${longer}ab`])).toContain(SENTENCE);
  });

  it('keeps a sentence that was typed and cut between two others', async () => {
    const texts = [
      SENTENCE,
      ...typing(SENTENCE.toUpperCase()).map((more) => SENTENCE + more),
      SENTENCE,
      `${SENTENCE}a`,
      `${SENTENCE}ab`,
    ];
    expect(await historyAfter(texts)).toContain(SENTENCE + SENTENCE.toUpperCase());
  });
});

describe('stays in the editor', () => {
  async function versionsAfter(...stays: Partial<Memory>[][]) {
    const { diary } = await openVault().stores();
    let memory = createMemory();
    for (const edits of stays) {
      const since = memory.revision;
      for (const edit of edits)
        ({ memory } = await diary.save({ ...memory, ...edit }, { base: memory, since }));
    }
    return diary.versions(memory.id);
  }
  const endings = (...all: string[]) => all.map((ending) => ({ text: SENTENCE + ending }));

  it.each([[[]], [[{ starred: true }]]])('keep each finished state, after %j too', async (first) => {
    const versions = await versionsAfter(endings('It is', 'It is 4471 then 902.'), [
      ...first,
      ...endings('It is 44', 'It is ', 'It is a', 'It is a secret', 'It is a secret.'),
    ]);
    expect(versions.map(({ text }) => text)).toContain(`${SENTENCE}It is 4471 then 902.`);
  });

  it('keep one version of typing a place and a name, slips included', async () => {
    const places = ['w', 'whi', 'Whitv', 'Whitb', 'Whitby', 'Whitby pier'].map((name) => ({
      place: { name },
    }));
    const people = ['A', 'An', 'Anna'].map((name) => ({ people: [name] }));
    expect(await versionsAfter([{ text: SENTENCE }, ...places, ...people])).toHaveLength(1);
  });

  it('keep a place that was replaced by another', async () => {
    const places = ['Whitby', 'Y', 'Yo', 'York', 'York Minster'].map((name) => ({ place: { name } }));
    const versions = await versionsAfter([{ text: SENTENCE }, ...places]);
    expect(versions.map(({ place }) => place?.name)).toContain('Whitby');
  });
});
