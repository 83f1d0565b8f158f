import { DiaryError } from '../../../base/errors.ts';
import { isKeptOut } from '../../../diary/catalogue.ts';
import type { Citation } from '../../../diary/citation.ts';
import { isWallClock, type WallClock } from '../../../diary/when.ts';
import { citeSentenceAt } from '../../../knowledge/evidence.ts';
import { type Gap, isClosed, subjectOfGap, unexplainedPeople } from '../../../knowledge/gaps.ts';
import { phraseKey } from '../../../language/fact-keys.ts';
import type { OpenDiary } from '../../host/context.ts';
import { diaryLanguage } from '../../host/diary-language.ts';
import { keptOutOf } from '../browse/on-this-day.ts';
import { factsBut } from './facts.ts';
import { newestInLog } from './log.ts';
import { refusalTest } from './refusals.ts';
import { citationsAt, sessionOf, surveyOf } from './session.ts';

/** Something that the app would like to know. Skipping its `subject` keeps it from being asked again. */
export type Inquiry = { subject: string } & (
  | { kind: 'search'; gap: Gap }
  | { kind: 'person'; name: string; citations: Citation[] }
  | { kind: 'undated'; citation: Citation }
);

/** Newest first. A search that has since gone well leaves none. */
export async function openGaps(opened: OpenDiary): Promise<Gap[]> {
  const latest = new Map<string, Gap | null>([...sessionOf(opened).gaps].reverse());
  for (const [, record] of await newestInLog(opened)) {
    if (record.type === 'search' && !latest.has(record.query)) latest.set(record.query, record.gap);
  }
  const facts = await factsBut(opened, null);
  return [...latest.values()].filter((gap) => gap !== null).filter((gap) => !isClosed(gap, facts));
}

/**
 * The one most worth asking, or `reading` while that cannot be told. Nobody and nothing that the user keeps
 * out is brought up.
 */
export async function nextInquiry(opened: OpenDiary): Promise<Inquiry | 'reading' | null> {
  const isSkipped = await refusalTest(opened);
  for (const gap of await openGaps(opened)) {
    const subject = subjectOfGap(gap);
    if (!(await isSkipped(subject))) return { kind: 'search', subject, gap };
  }

  const survey = await surveyOf(opened);
  if (!survey) return 'reading';
  const index = await opened.index();
  const keptOut = await keptOutOf(opened);
  const [writer = null] = survey.authors.size === 1 ? survey.authors : [];
  for (const { name } of unexplainedPeople(index.names(), await factsBut(opened, null), writer)) {
    const subject = `person ${phraseKey(name)}`;
    if (keptOut.people.includes(name) || (await isSkipped(subject))) continue;
    const citations = await citationsAt(opened, survey.names.get(name)?.citations ?? []);
    return { kind: 'person', subject, name, citations };
  }

  // Most notes are about no day, and a linked one could not keep the answer.
  const undated = index.entries().filter(({ when, folder }) => when === null && folder === undefined);
  for (const { id } of undated.filter((entry) => !isKeptOut(entry, keptOut))) {
    const subject = `entry ${id}`;
    const [memory] = (await isSkipped(subject)) ? [] : await opened.diary.get([id]);
    if (memory)
      return { kind: 'undated', subject, citation: citeSentenceAt(memory, 0, await diaryLanguage()) };
  }
  return null;
}

export async function dateEntry({ diary }: OpenDiary, id: string, when: WallClock): Promise<void> {
  if (!isWallClock(when))
    throw new DiaryError('bad-input', `“${when}” is not a date. Write it as 2009, 2009-09 or 2009-09-21.`);
  await diary.update([id], (memory) => ({ ...memory, when }));
}
