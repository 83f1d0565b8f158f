import type { Fact, NameKind } from '../../../diary/facts.ts';
import type { WallClock } from '../../../diary/when.ts';
import type { Gap } from '../../../knowledge/gaps.ts';
import type { EngineContext, OpenDiary, Question } from '../../host/context.ts';
import type { Topic } from '../../host/events.ts';
import {
  type Approval,
  approveFact,
  listFacts,
  reviseFact,
  type TaughtFact,
  unapproveFact,
  withdrawFact,
} from './facts.ts';
import { clearLog, exportLog, type LogLine, readLog } from './log.ts';
import { prepareTeach } from './prepare.ts';
import { type Effect, effectOf, runTests, saveTest, type TestResult, testIdOf } from './private-tests.ts';
import { listProposals, type Proposals, rejectProposal } from './proposals.ts';
import { dateEntry, type Inquiry, nextInquiry } from './questions.ts';
import { type TestRecord, testsOf } from './records.ts';
import { type Refusable, reconsider, refuse } from './refusals.ts';
import { noteSearch, type ShownSearch } from './searches.ts';

export interface TeachApi {
  /** Call once a search has settled: logs it if the log is on, and returns what it left unexplained. */
  noteSearch(search: ShownSearch): Promise<Gap | null>;
  /** The people and places that a text names, for the editor to offer. */
  namesIn(text: string): Promise<{ people: string[]; places: string[] }>;

  /** The commonest names, of one kind or of both, to complete a fact with. */
  knownNames(kind: NameKind | null): Promise<string[]>;

  facts(): Promise<TaughtFact[]>;
  /** Returns the fact's id. Throws `bad-input` for one that is empty, circular or contradictory. */
  approve(approval: Approval): Promise<string>;
  edit(id: string, fact: Fact): Promise<void>;
  /** Ends a review, leaving the fact as it is. */
  keep(id: string): Promise<void>;
  withdraw(id: string): Promise<void>;
  /** Takes back the approval of a proposal, which is then made again. */
  unapprove(id: string): Promise<void>;
  effectOf(fact: Fact, replacedId: string | null): Promise<Effect>;

  /** Reads what idle time has not yet read of the diary, and then announces `teach`. */
  prepare(): Promise<void>;
  /** Null until the diary has been read. */
  proposals(limit: number): Promise<Proposals | null>;
  reject(fact: Fact): Promise<void>;
  nextInquiry(): Promise<Inquiry | 'reading' | null>;
  /** Keeps a question, or a proposal that was reworded, from coming back. */
  skip(refused: Refusable): Promise<void>;
  /** Undoes `reject` or `skip`. */
  reconsider(refused: Refusable): Promise<void>;
  dateEntry(id: string, when: WallClock): Promise<void>;

  saveTest(test: Omit<TestRecord, 'askedAt'> & Partial<TestRecord>): Promise<void>;
  removeTest(query: string): Promise<void>;
  /** The id of the entry chosen for a query, if one has been. */
  chosenFor(query: string): Promise<string | null>;
  runTests(): Promise<TestResult[]>;

  readLog(limit: number): Promise<{ lines: LogLine[]; total: number }>;
  exportLog(): Promise<Blob>;
  clearLog(): Promise<void>;
}

const MOST_NAMES_OFFERED = 500;

type Work<Args extends unknown[], Result> = (opened: OpenDiary, ...args: Args) => Promise<Result>;

async function namesIn(opened: OpenDiary, text: string): ReturnType<TeachApi['namesIn']> {
  const found = (await opened.index()).names().findIn(text);
  const named = (kind: string): string[] => [
    ...new Set(found.filter((each) => each.kind === kind).map(({ name }) => name)),
  ];
  return { people: named('person'), places: named('place') };
}

async function knownNames(opened: OpenDiary, kind: NameKind | null): Promise<string[]> {
  const names = (await opened.index())
    .names()
    .all()
    .filter((known) => kind === null || known.kind === kind);
  return [...new Set(names.slice(0, MOST_NAMES_OFFERED).map(({ name }) => name))];
}

export function createTeachApi(context: EngineContext): TeachApi {
  function method<Args extends unknown[], Result>(
    work: Work<Args, Result>,
    ...changes: Topic[]
  ): (...args: Args) => Promise<Result> {
    return async (...args) => {
      const result = await work(await context.open(), ...args);
      for (const topic of changes) context.announce(topic);
      return result;
    };
  }

  return {
    noteSearch: method(noteSearch, 'teach'),
    namesIn: method(namesIn),
    knownNames: method(knownNames),

    facts: method(listFacts),
    approve: method(approveFact, 'knowledge'),
    edit: method(reviseFact, 'knowledge'),
    keep: method((opened, id: string) => reviseFact(opened, id, null), 'teach'),
    withdraw: method(withdrawFact, 'knowledge'),
    unapprove: method(unapproveFact, 'knowledge'),
    effectOf: method(effectOf),

    prepare: method((opened) => prepareTeach(opened, () => true), 'teach'),
    proposals: method(listProposals),
    reject: method(rejectProposal, 'teach', 'knowledge'),
    nextInquiry: method(nextInquiry),
    skip: method(refuse, 'teach', 'knowledge'),
    reconsider: method(reconsider, 'teach', 'knowledge'),
    dateEntry: method(dateEntry, 'memories'),

    saveTest: method(saveTest, 'teach'),
    removeTest: method(
      async (opened, query: string) => testsOf(opened.diary).remove([await testIdOf(opened, query)]),
      'teach',
    ),
    chosenFor: method(
      async (opened, query: string) =>
        (await testsOf(opened.diary).get(await testIdOf(opened, query)))?.memoryId ?? null,
    ),
    runTests: method(runTests),

    readLog: method(readLog),
    exportLog: method(exportLog),
    clearLog: method(clearLog, 'teach'),
  };
}
