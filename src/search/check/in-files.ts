import { isDocument, labelsOf, locate, type Searchable } from '../../diary/annexes.ts';
import { hasEveryTerm } from '../explain/marks.ts';
import { holds } from '../index/keywords/lookup.ts';
import { passageAt, passagesIn } from '../index/layout.ts';
import type { Ranked } from '../rank/rank.ts';
import { eventTermsOf, settingTest } from './named.ts';

/** The most entries that are loaded for one search. */
const MOST_LOADED = 20;

/**
 * The memories with every word of a description in one passage of a document or a picture, or in one label.
 * A reader asks whether something happened, and "gas safety certificate" or "light snow" is no happening.
 */
export async function matchesInFiles({ corpus, query, ranking }: Ranked): Promise<number[]> {
  const { catalogue } = corpus;
  const terms = eventTermsOf(query);
  if (query.reading.asked !== null || query.reading.order !== null || terms.length === 0) return [];
  const isInSetting = settingTest(catalogue, query, ranking);
  const holdersIn = (memory: number): number[] =>
    passagesIn(catalogue.layout, memory).filter((each) =>
      terms.every(({ found }) => holds(found.passages, each)),
    );
  const candidates = ranking.scored
    .map(({ memory }) => memory)
    .filter((memory) => isInSetting(memory) && holdersIn(memory).length > 0)
    .slice(0, MOST_LOADED);
  const numbers = new Map(candidates.map((number) => [catalogue.recordAt(number).id, number]));

  function isMatch(memory: Searchable): boolean {
    if (labelsOf(memory).some(({ text }) => hasEveryTerm(text, terms))) return true;
    return holdersIn(numbers.get(memory.id) as number).some((passage) =>
      isDocument(locate(memory, passageAt(catalogue.layout, passage)).sheet),
    );
  }
  const memories = candidates.length > 0 ? await corpus.loadMemories([...numbers.keys()]) : [];
  return memories.filter(isMatch).map(({ id }) => numbers.get(id) as number);
}
