import { type InTurn, oneAtATime } from '../../../base/locks.ts';
import type { Citation } from '../../../diary/citation.ts';
import { citeSpots, type Spot } from '../../../knowledge/evidence.ts';
import type { Gap } from '../../../knowledge/gaps.ts';
import type { Survey } from '../../../knowledge/survey.ts';
import type { OpenDiary } from '../../host/context.ts';
import { diaryLanguage } from '../../host/diary-language.ts';
import { Surveyor } from './surveyor.ts';

/** What is remembered only while the diary stays unlocked in this tab. */
interface Session {
  /** By query. They let the app ask about a failed search even when the log is off. */
  gaps: Map<string, Gap>;
  lastSearch: { logId: string; query: string; atMs: number } | null;
  surveyor: Surveyor;
  changeFacts: InTurn;
}

const sessions = new WeakMap<OpenDiary, Session>();

export function sessionOf(opened: OpenDiary): Session {
  const session = sessions.get(opened) ?? {
    gaps: new Map(),
    lastSearch: null,
    surveyor: new Surveyor(opened.diary),
    changeFacts: oneAtATime(),
  };
  sessions.set(opened, session);
  return session;
}

/** A fact is checked against the others and then stored, so two changes must not overlap. */
export function inTurn<T>(opened: OpenDiary, change: () => Promise<T>): Promise<T> {
  return sessionOf(opened).changeFacts(change);
}

/** Null while much of the diary is still to be read, which `prepareTeach` does in the background. */
export async function surveyOf(opened: OpenDiary): Promise<Survey | null> {
  const { surveyor } = sessionOf(opened);
  if (!(await surveyor.isNearlyDone())) return null;
  await surveyor.readOn();
  return surveyor.survey((await opened.index()).names());
}

export async function citationsAt({ diary }: OpenDiary, spots: Spot[]): Promise<Citation[]> {
  if (spots.length === 0) return [];
  return citeSpots(spots, await diary.get(spots.map(({ memoryId }) => memoryId)), await diaryLanguage());
}
