import { DiaryError } from '../../../base/errors.ts';
import type { Fact } from '../../../diary/facts.ts';
import type { WallClock } from '../../../diary/when.ts';
import type { Evidence } from '../../../knowledge/evidence.ts';
import type { Gap } from '../../../knowledge/gaps.ts';
import type { Collection, CollectionName, DiaryStore } from '../../../store/types.ts';

export const RECORD_VERSION = 1;

export interface FactRecord {
  fact: Fact;
  origin: 'typed' | 'proposal' | 'question';
  /** ISO instant of the approval or the latest review. Entries written after it can contradict the fact. */
  approvedAt: string;
  evidence: Evidence[];
  /** True when an entry that it rested on has been deleted for good since then. */
  hasLostSource: boolean;
}

/** A proposal that was rejected or a question that was skipped, kept under a digest of what it said. */
export interface Refusal {
  refusedAt: string;
  /** For two names that are not one person, the `factKey` that would have joined them. */
  keptApart?: string;
}

export interface TestRecord {
  query: string;
  memoryId: string;
  /** "Last week" must go on meaning the week that it meant then. */
  askedAt: WallClock;
  /** The chips that were removed. */
  dismissed: string[];
}

export type LogEvent =
  /** `shown` and `cited` are the ids of the memories in the results and in the answer. */
  | { type: 'search'; query: string; shown: string[]; cited: string[]; confident: boolean; gap: Gap | null }
  | { type: 'approved' | 'edited' | 'kept' | 'withdrawn' | 'rejected'; fact: Fact };

export type LogRecord = LogEvent & { at: string };

export type Records<T> = Pick<Collection<T>, 'get' | 'all' | 'put' | 'remove' | 'clear'>;

function recordsOf<T extends object>(diary: DiaryStore, name: CollectionName): Records<T> {
  const stored = diary.collection<{ version: number; value: T }>(name);
  const unwrap = ({ version, value }: { version: number; value: T }): T => {
    if (version <= RECORD_VERSION) return value;
    throw new DiaryError('newer-format', `A newer Whenabouts wrote this diary's ${name}. Update the app.`);
  };
  return {
    async get(id) {
      const record = await stored.get(id);
      return record && unwrap(record);
    },
    all: async () => new Map([...(await stored.all())].map(([id, record]) => [id, unwrap(record)])),
    put: (id, value) => stored.put(id, { version: RECORD_VERSION, value }),
    remove: (ids) => stored.remove(ids),
    clear: () => stored.clear(),
  };
}

export const factsOf = (diary: DiaryStore): Records<FactRecord> => recordsOf(diary, 'facts');
export const refusalsOf = (diary: DiaryStore): Records<Refusal> => recordsOf(diary, 'proposals');
export const testsOf = (diary: DiaryStore): Records<TestRecord> => recordsOf(diary, 'tests');
export const logOf = (diary: DiaryStore): Records<LogRecord> => recordsOf(diary, 'log');
