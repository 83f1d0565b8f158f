import { sheetOf } from '../../../diary/annexes.ts';
import { type Citation, cite } from '../../../diary/citation.ts';
import type { Fact, Knowledge } from '../../../diary/facts.ts';
import { localWallClock } from '../../../diary/when.ts';
import { citeSentenceAt } from '../../../knowledge/evidence.ts';
import { checkedFact } from '../../../knowledge/validate.ts';
import { phraseKey } from '../../../language/fact-keys.ts';
import { nameKey } from '../../../language/words.ts';
import type { OpenDiary } from '../../host/context.ts';
import { diaryLanguage } from '../../host/diary-language.ts';
import { type TestRecord, testsOf } from './collections.ts';
import { factsBut } from './facts.ts';
import { loadKnowledge } from './load-knowledge.ts';
import { openGaps } from './questions.ts';

/** A test succeeds when its entry is among this many first results. */
const SUCCESS_RANK = 3;
const DEEPEST_RANK = 50;
const MOST_FAILED_SEARCHES_TRIED = 3;

export interface Standing {
  /** From 1; null when the entry is not among the first 50. */
  rank: number | null;
  succeeds: boolean;
}

export interface TestResult extends Standing {
  id: string;
  test: TestRecord;
  /** Null while the entry is in the trash. */
  entry: Citation | null;
}

/** What approving a fact would change. */
export interface Effect {
  testCount: number;
  movedTests: { query: string; before: Standing; after: Standing }[];
  /** For the fact's own phrase, and for failed searches that use it: the best good match, if there is one. */
  searches: {
    query: string;
    before: Citation | null;
    after: Citation | null;
    matchesBefore: number;
    matchesAfter: number;
  }[];
}

/** One test for each query: choosing another result for it replaces the last. */
export function testIdOf({ diary }: OpenDiary, query: string): Promise<string> {
  return diary.digest(`test ${query.trim().toLowerCase()}`);
}

export async function saveTest(
  opened: OpenDiary,
  test: Omit<TestRecord, 'askedAt'> & Partial<TestRecord>,
): Promise<void> {
  const record = { askedAt: localWallClock(), ...test, query: test.query.trim() };
  await testsOf(opened.diary).put(await testIdOf(opened, test.query), record);
}

async function standingOf(opened: OpenDiary, test: TestRecord, knowledge?: Knowledge): Promise<Standing> {
  const { query: text, askedAt: now, dismissed } = test;
  const { hits } = await opened.search({ text, now, dismissed, knowledge, limit: DEEPEST_RANK });
  const rank = hits.findIndex(({ memory }) => memory.id === test.memoryId) + 1 || null;
  return { rank, succeeds: rank !== null && rank <= SUCCESS_RANK };
}

/** Those that fail come first. */
export async function runTests(opened: OpenDiary): Promise<TestResult[]> {
  const results: TestResult[] = [];
  for (const [id, test] of await testsOf(opened.diary).all()) {
    const [memory] = await opened.diary.get([test.memoryId]);
    results.push({
      id,
      test,
      entry: memory ? citeSentenceAt(memory, 0, await diaryLanguage()) : null,
      ...(await standingOf(opened, test)),
    });
  }
  return results.sort(
    (a, b) => Number(a.succeeds) - Number(b.succeeds) || b.test.askedAt.localeCompare(a.test.askedAt),
  );
}

async function compareSearch(
  opened: OpenDiary,
  query: string,
  knowledge: Knowledge,
): Promise<Effect['searches'][number]> {
  const outcomeWith = async (given?: Knowledge): Promise<[Citation | null, number]> => {
    const { hits, confident, matches } = await opened.search({ text: query, limit: 1, knowledge: given });
    const [best] = hits;
    if (!confident || !best) return [null, 0];
    return [cite({ ...best, memory: sheetOf(best.memory, best.annex) }), matches.length];
  };
  const [[before, matchesBefore], [after, matchesAfter]] = [
    await outcomeWith(),
    await outcomeWith(knowledge),
  ];
  return { query, before, after, matchesBefore, matchesAfter };
}

/** Runs the tests and some searches with and without a fact, storing nothing. `replacedId` is the fact being edited. */
export async function effectOf(opened: OpenDiary, given: Fact, replacedId: string | null): Promise<Effect> {
  const others = await factsBut(opened, replacedId);
  const fact = checkedFact(given, others, await diaryLanguage());
  const knowledge = { ...(await loadKnowledge(opened.diary)), facts: [...others, fact] };

  const tests = [...(await testsOf(opened.diary).all()).values()];
  const movedTests: Effect['movedTests'] = [];
  for (const test of tests) {
    const [before, after] = [await standingOf(opened, test), await standingOf(opened, test, knowledge)];
    if (before.rank !== after.rank) movedTests.push({ query: test.query, before, after });
  }

  const failed = (await openGaps(opened))
    .map(({ query }) => query)
    .filter((query) => nameKey(query).includes(phraseKey(fact.phrase)));
  const searches: Effect['searches'] = [];
  for (const query of new Set([...failed.slice(0, MOST_FAILED_SEARCHES_TRIED), fact.phrase])) {
    searches.push(await compareSearch(opened, query, knowledge));
  }
  return { testCount: tests.length, movedTests, searches };
}
