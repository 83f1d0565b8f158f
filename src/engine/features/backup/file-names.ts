import { localWallClock } from '../../../diary/when.ts';

const NEWEST_KEPT = 5;
const EARLIER_MONTHS_KEPT = 3;

/** Ends a name with a mark of the diary, so that a new diary never prunes the backups of a lost one. */
const endingOf = (diaryId: string): string => `-${diaryId.slice(0, 6)}.zip`;

function stemAt(instant: Date): string {
  return `whenabouts-backup-${localWallClock(instant).replace('T', '-').replace(':', '')}`;
}

export function downloadName(instant: Date): string {
  return `${stemAt(instant)}.zip`;
}

export function generationName(diaryId: string, instant: Date): string {
  return stemAt(instant) + endingOf(diaryId);
}

const monthOf = (name: string): string | undefined =>
  /^whenabouts-backup-(\d{4}-\d\d)-\d\d-\d{4}-/.exec(name)?.[1];

export function isGenerationOf(name: string, diaryId: string): boolean {
  return monthOf(name) !== undefined && name.endsWith(endingOf(diaryId));
}

/** All but the newest few, and the last of each of a few months before them. */
export function outdatedGenerations(names: string[]): string[] {
  const newestFirst = names.toSorted().reverse();
  const older = newestFirst.slice(NEWEST_KEPT);
  const isLastOfMonth = (name: string): boolean =>
    newestFirst.find((other) => monthOf(other) === monthOf(name)) === name;
  const kept = older.filter(isLastOfMonth).slice(0, EARLIER_MONTHS_KEPT);
  return older.filter((name) => !kept.includes(name));
}
