import { beforeEach, describe, expect, it, vi } from 'vitest';
import { createMemory } from '../memory/memory.ts';
import { newBrowserForEachTest, openVault } from './testing/vaults.ts';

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
    memory = (await diary.save({ ...memory, text })).memory;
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
