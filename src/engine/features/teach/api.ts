import type { NameKind } from '../../../diary/facts.ts';
import { defineApi, type OpenDiary } from '../../host/context.ts';
import { testsOf } from './collections.ts';
import { approveFact, listFacts, reviseFact, unapproveFact, withdrawFact } from './facts.ts';
import { clearLog, exportLog, readLog } from './log.ts';
import { prepareTeach } from './prepare.ts';
import { effectOf, runTests, saveTest, testIdOf } from './private-tests.ts';
import { listProposals, rejectProposal } from './proposals.ts';
import { dateEntry, nextInquiry } from './questions.ts';
import { reconsider, refuse } from './refusals.ts';
import { noteSearch, type ShownSearch } from './searches.ts';

const MOST_NAMES_OFFERED = 500;

type Work<Args extends unknown[], Result> = (opened: OpenDiary, ...args: Args) => Promise<Result>;

async function namesIn(opened: OpenDiary, text: string): Promise<{ people: string[]; places: string[] }> {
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

export const createTeachApi = defineApi((context) => {
  function method<Args extends unknown[], Result>(
    work: Work<Args, Result>,
  ): (...args: Args) => Promise<Result> {
    return async (...args) => work(await context.open(), ...args);
  }

  /** The gaps and the survey are held in memory, where the store cannot see them change. */
  const announceSession = (): void => context.announce('teach');

  return {
    /** Call once a search has settled: logs it if the log is on, and returns what it left unexplained. */
    noteSearch: method((opened, search: ShownSearch) => noteSearch(opened, search).finally(announceSession)),
    /** The people and places that a text names, for the editor to offer. */
    namesIn: method(namesIn),
    /** The commonest names, of one kind or of both, to complete a fact with. */
    knownNames: method(knownNames),

    facts: method(listFacts),
    /** Returns the fact's id. Throws `bad-input` for one that is empty, circular or contradictory. */
    approve: method(approveFact),
    edit: method(reviseFact),
    /** Ends a review, leaving the fact as it is. */
    keep: method((opened, id: string) => reviseFact(opened, id, null)),
    withdraw: method(withdrawFact),
    /** Takes back the approval of a proposal, which is then made again. */
    unapprove: method(unapproveFact),
    effectOf: method(effectOf),

    /** Reads what idle time has not yet read of the diary, and then announces `teach`. */
    prepare: method((opened) => prepareTeach(opened, async () => true).then(announceSession)),
    /** Null until the diary has been read. */
    proposals: method(listProposals),
    reject: method(rejectProposal),
    nextInquiry: method(nextInquiry),
    /** Keeps a question, or a proposal that was reworded, from coming back. */
    skip: method(refuse),
    /** Undoes `reject` or `skip`. */
    reconsider: method(reconsider),
    dateEntry: method(dateEntry),

    saveTest: method(saveTest),
    removeTest: method(async (opened, query: string) =>
      testsOf(opened.diary).remove([await testIdOf(opened, query)]),
    ),
    /** The id of the entry chosen for a query, if one has been. */
    chosenFor: method(
      async (opened, query: string) =>
        (await testsOf(opened.diary).get(await testIdOf(opened, query)))?.memoryId ?? null,
    ),
    runTests: method(runTests),

    readLog: method(readLog),
    exportLog: method(exportLog),
    clearLog: method(clearLog),
  };
});
