import { Mutex } from '../../memory/mutex.ts';
import type { Gap } from '../../search/facts/gaps.ts';
import { type Survey, surveyDiary } from '../../search/facts/survey.ts';
import type { OpenDiary } from '../context.ts';

/** What is remembered only while the diary stays unlocked in this tab. */
interface Session {
  /** By query. They let the app ask about a failed search even when the log is off. */
  gaps: Map<string, Gap>;
  lastSearch: { logId: string; query: string; atMs: number } | null;
  survey: { entries: object; names: object; result: Promise<Survey> } | null;
  factChanges: Mutex;
}

const sessions = new WeakMap<OpenDiary, Session>();

export function sessionOf(opened: OpenDiary): Session {
  const session = sessions.get(opened) ?? {
    gaps: new Map(),
    lastSearch: null,
    survey: null,
    factChanges: new Mutex(),
  };
  sessions.set(opened, session);
  return session;
}

/** A fact is checked against the others and then stored, so two changes must not overlap. */
export function inTurn<T>(opened: OpenDiary, change: () => Promise<T>): Promise<T> {
  return sessionOf(opened).factChanges.run(change);
}

/** Reads the whole diary, so it is kept until the entries or their names change. */
export async function surveyOf(opened: OpenDiary): Promise<Survey> {
  const index = await opened.index();
  const session = sessionOf(opened);
  const [entries, names] = [index.entries(), index.names()];
  if (session.survey?.entries !== entries || session.survey.names !== names) {
    session.survey = { entries, names, result: surveyDiary(opened.diary.scan(), names) };
  }
  return session.survey.result.catch((error: unknown) => {
    session.survey = null;
    throw error;
  });
}
