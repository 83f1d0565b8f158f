import { isKeptOut } from '../../memory/catalogue.ts';
import { DiaryError } from '../../memory/errors.ts';
import { isWallClock, type WallClock } from '../../memory/when.ts';
import type { Citation } from '../../search/answers/types.ts';
import { type Gap, isClosed, subjectOfGap, unexplainedPeople } from '../../search/facts/gaps.ts';
import { phraseKey } from '../../search/facts/phrase-key.ts';
import { citeSentenceAt } from '../../search/facts/records.ts';
import type { OpenDiary } from '../context.ts';
import { factsBut } from './facts.ts';
import { newestInLog } from './log.ts';
import { refusalTest } from './refusals.ts';
import { sessionOf, surveyOf } from './session.ts';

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

/** In the order that they are worth asking. Nobody and nothing that the user keeps out is brought up. */
async function* inquiries(opened: OpenDiary): AsyncGenerator<Inquiry> {
  for (const gap of await openGaps(opened)) yield { kind: 'search', subject: subjectOfGap(gap), gap };

  const index = await opened.index();
  const { keptOut } = await opened.settings();
  const { names, authors } = await surveyOf(opened);
  const [writer = null] = authors.size === 1 ? authors : [];
  for (const { name } of unexplainedPeople(index.names(), await factsBut(opened, null), writer)) {
    if (keptOut.people.includes(name)) continue;
    yield {
      kind: 'person',
      subject: `person ${phraseKey(name)}`,
      name,
      citations: names.get(name)?.citations ?? [],
    };
  }

  for (const { id } of index.entries().filter((entry) => entry.when === null && !isKeptOut(entry, keptOut))) {
    const [memory] = await opened.diary.get([id]);
    if (memory) yield { kind: 'undated', subject: `entry ${id}`, citation: citeSentenceAt(memory, 0) };
  }
}

export async function nextInquiry(opened: OpenDiary): Promise<Inquiry | null> {
  const isSkipped = await refusalTest(opened);
  for await (const inquiry of inquiries(opened)) if (!(await isSkipped(inquiry.subject))) return inquiry;
  return null;
}

export async function dateEntry({ diary }: OpenDiary, id: string, when: WallClock): Promise<void> {
  if (!isWallClock(when))
    throw new DiaryError('bad-input', `“${when}” is not a date. Write it as 2009, 2009-09 or 2009-09-21.`);
  await diary.update([id], (memory) => ({ ...memory, when }));
}
