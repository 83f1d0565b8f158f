import { randomId } from '../../../diary/memory.ts';
import type { WallClock } from '../../../diary/when.ts';
import { type LogEvent, RECORD_VERSION } from '../../../store/record-schemas.ts';
import type { OpenDiary } from '../../host/context.ts';
import { type LogRecord, logOf } from './collections.ts';
import { sessionOf } from './session.ts';

export interface LogLine {
  id: string;
  record: LogRecord;
  /** The entries that a search cited or showed, as far as they are still in the diary. */
  sources: { memoryId: string; when: WallClock | null; isCited: boolean }[];
}

/** Writes nothing unless the user has turned the log on. */
export async function writeLog(opened: OpenDiary, event: LogEvent, id = randomId()): Promise<void> {
  // A search repeated after a change of facts is a new one, and must not replace the line of its failure.
  if (event.type !== 'search') sessionOf(opened).lastSearch = null;
  if ((await opened.settings()).log !== 'on') return;
  await logOf(opened.diary).put(id, { ...event, at: new Date().toISOString() });
}

export async function newestInLog({ diary }: OpenDiary): Promise<[id: string, record: LogRecord][]> {
  return [...(await logOf(diary).all())].sort(([, a], [, b]) => b.at.localeCompare(a.at));
}

export async function readLog(
  opened: OpenDiary,
  limit: number,
): Promise<{ lines: LogLine[]; total: number }> {
  const all = await newestInLog(opened);
  const dates = new Map((await opened.index()).entries().map(({ id, when }) => [id, when]));
  const lines = all.slice(0, limit).map(([id, record]) => {
    const { cited, shown } = record.type === 'search' ? record : { cited: [] as string[], shown: [] };
    const present = [...new Set([...cited, ...shown])].filter((memoryId) => dates.has(memoryId));
    const sources = present.map((memoryId) => ({
      memoryId,
      when: dates.get(memoryId) ?? null,
      isCited: cited.includes(memoryId),
    }));
    return { id, record, sources };
  });
  return { lines, total: all.length };
}

export async function exportLog(opened: OpenDiary): Promise<Blob> {
  const events = (await newestInLog(opened)).map(([, record]) => record).reverse();
  const content = JSON.stringify({ format: 'whenabouts-log', version: RECORD_VERSION, events }, null, 2);
  return new Blob([content], { type: 'application/json' });
}

export async function clearLog(opened: OpenDiary): Promise<void> {
  await logOf(opened.diary).clear();
  sessionOf(opened).gaps.clear();
}
