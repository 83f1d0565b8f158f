import { RECORD_VERSION, type RecordIn } from '../../../store/record-schemas.ts';
import type { Collection, DiaryStore } from '../../../store/types.ts';

export type FactRecord = RecordIn<'facts'>['value'];
export type TestRecord = RecordIn<'tests'>['value'];
export type LogRecord = RecordIn<'log'>['value'];
type Refusal = RecordIn<'proposals'>['value'];

type Records<T> = Omit<Collection<T>, 'update'>;

/** A collection without the version that each of its records is stored with. */
function valuesOf<T>(stored: Collection<{ version: number; value: T }>): Records<T> {
  return {
    ...stored,
    get: async (id) => (await stored.get(id))?.value,
    all: async () => new Map([...(await stored.all())].map(([id, { value }]) => [id, value])),
    put: (id, value) => stored.put(id, { version: RECORD_VERSION, value }),
  };
}

export const factsOf = (diary: DiaryStore): Records<FactRecord> => valuesOf(diary.collection('facts'));
export const refusalsOf = (diary: DiaryStore): Records<Refusal> => valuesOf(diary.collection('proposals'));
export const testsOf = (diary: DiaryStore): Records<TestRecord> => valuesOf(diary.collection('tests'));
export const logOf = (diary: DiaryStore): Records<LogRecord> => valuesOf(diary.collection('log'));
