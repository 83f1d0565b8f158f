import { DiaryError } from '../../../base/errors.ts';
import type { Citation } from '../../../diary/citation.ts';
import type { Fact } from '../../../diary/facts.ts';
import { randomId } from '../../../diary/memory.ts';
import { evidenceOf } from '../../../knowledge/evidence.ts';
import { checkSources, type Review, type SourceCheck, spotsAgainst } from '../../../knowledge/review.ts';
import { checkedFact } from '../../../knowledge/validate.ts';
import type { OpenDiary } from '../../host/context.ts';
import { diaryLanguage } from '../../host/diary-language.ts';
import { type FactRecord, factsOf } from './collections.ts';
import { writeLog } from './log.ts';
import { refuse } from './refusals.ts';
import { citationsAt, inTurn, surveyOf } from './session.ts';

export interface TaughtFact extends Pick<FactRecord, 'fact' | 'origin' | 'approvedAt'> {
  id: string;
  citations: Citation[];
  /** Null while nothing casts doubt on it. It stays in effect either way. */
  review: Review | null;
}

export interface Approval {
  fact: Fact;
  origin: FactRecord['origin'];
  citations: Citation[];
}

async function sourcesOf({ diary }: OpenDiary, { fact, evidence }: FactRecord): Promise<SourceCheck> {
  const memories = await diary.get([...new Set(evidence.map(({ memoryId }) => memoryId))]);
  return checkSources(
    fact,
    evidence,
    new Map(memories.map((memory) => [memory.id, memory])),
    await diaryLanguage(),
  );
}

/** Newest first. */
export async function listFacts(opened: OpenDiary): Promise<TaughtFact[]> {
  const records = [...(await factsOf(opened.diary).all())];
  if (records.length === 0) return [];
  const facts = records.map(([, { fact }]) => fact);
  const survey = await surveyOf(opened);
  const taught = records.map(async ([id, record]): Promise<TaughtFact> => {
    const { fact, origin, approvedAt, hasLostSource } = record;
    const { citations, review } = await sourcesOf(opened, record);
    const lost: Review | null = hasLostSource ? { cause: 'source-deleted', citations: [] } : null;
    const language = await diaryLanguage();
    const against = await citationsAt(
      opened,
      survey ? spotsAgainst(fact, approvedAt, survey, facts, language) : [],
    );
    return {
      id,
      fact,
      origin,
      approvedAt,
      citations,
      review: against.length > 0 ? { cause: 'contradicted', citations: against } : (review ?? lost),
    };
  });
  return (await Promise.all(taught)).sort((a, b) => b.approvedAt.localeCompare(a.approvedAt));
}

export async function factsBut({ diary }: OpenDiary, id: string | null): Promise<Fact[]> {
  return [...(await factsOf(diary).all())].filter(([other]) => other !== id).map(([, { fact }]) => fact);
}

async function recordOf({ diary }: OpenDiary, id: string): Promise<FactRecord> {
  const record = await factsOf(diary).get(id);
  if (!record) throw new DiaryError('not-found', 'That fact has been withdrawn.');
  return record;
}

/** Stores a fact as approved just now, on the sources that stand. */
async function store(
  opened: OpenDiary,
  id: string,
  approval: Approval,
  type: 'approved' | 'edited' | 'kept',
): Promise<void> {
  const fact = checkedFact(approval.fact, await factsBut(opened, id), await diaryLanguage());
  const record: FactRecord = {
    fact,
    origin: approval.origin,
    approvedAt: new Date().toISOString(),
    evidence: approval.citations.map(evidenceOf),
    hasLostSource: false,
  };
  const { citations } = await sourcesOf(opened, record);
  await factsOf(opened.diary).put(id, { ...record, evidence: citations.map(evidenceOf) });
  await writeLog(opened, { type, fact });
}

export async function approveFact(opened: OpenDiary, approval: Approval): Promise<string> {
  const id = randomId();
  await inTurn(opened, () => store(opened, id, approval, 'approved'));
  return id;
}

/** With no new wording, this keeps a fact that came up for review. */
export function reviseFact(opened: OpenDiary, id: string, fact: Fact | null): Promise<void> {
  return inTurn(opened, async () => {
    const record = await recordOf(opened, id);
    const { citations } = await sourcesOf(opened, record);
    await store(
      opened,
      id,
      { fact: fact ?? record.fact, origin: record.origin, citations },
      fact ? 'edited' : 'kept',
    );
    // Otherwise the wording that the user has just corrected would be proposed again.
    if (fact) await refuse(opened, record.fact);
  });
}

async function remove(opened: OpenDiary, id: string, fact: Fact): Promise<void> {
  await factsOf(opened.diary).remove([id]);
  await writeLog(opened, { type: 'withdrawn', fact });
}

export function withdrawFact(opened: OpenDiary, id: string): Promise<void> {
  return inTurn(opened, async () => {
    const { fact } = await recordOf(opened, id);
    await refuse(opened, fact);
    await remove(opened, id, fact);
  });
}

export function unapproveFact(opened: OpenDiary, id: string): Promise<void> {
  return inTurn(opened, async () => remove(opened, id, (await recordOf(opened, id)).fact));
}
