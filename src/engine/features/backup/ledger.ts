import type { DeviceStore } from '../../../store/types.ts';

export const DAY_MS = 86_400_000;
const FIRST_REMINDER_MS = 3 * DAY_MS;
const REMINDER_MS = 14 * DAY_MS;
export const SNOOZE_MS = 7 * DAY_MS;

/** A backup that was made. Instants are epoch milliseconds. */
export interface Stamp {
  at: number;
  cursor: string;
  /** Whether the file is known to have been saved. A page never learns how a download ended. */
  isSeen?: boolean;
}

/** What this device remembers of one diary's backups. It says nothing of what is in the diary. */
export interface Ledger {
  diaryId: string;
  firstEntriesAt?: number;
  last?: Stamp;
  /** What `last` goes back to if its download was not saved. */
  beforeDownload?: Stamp;
  lastInFolder?: Stamp;
  folderProblem?: string;
  snoozedUntil?: number;
  sweptAt?: number;
}

const KEY = 'backup-ledger';

export async function readLedger(device: DeviceStore, diaryId: string): Promise<Ledger> {
  const ledger = await device.get<Ledger>(KEY);
  return ledger?.diaryId === diaryId ? ledger : { diaryId };
}

export async function amendLedger(
  device: DeviceStore,
  diaryId: string,
  change: Partial<Ledger>,
): Promise<void> {
  await device.set(KEY, { ...(await readLedger(device, diaryId)), ...change });
}

export async function noteDownload(device: DeviceStore, diaryId: string, cursor: string): Promise<void> {
  const { last } = await readLedger(device, diaryId);
  await amendLedger(device, diaryId, { last: { at: Date.now(), cursor }, beforeDownload: last });
}

/** Takes the user's word for how the last download ended. */
export async function settleDownload(device: DeviceStore, diaryId: string, isSaved: boolean): Promise<void> {
  const { last, beforeDownload } = await readLedger(device, diaryId);
  if (!last || last.isSeen) return;
  const settled = isSaved ? { ...last, isSeen: true } : beforeDownload;
  await amendLedger(device, diaryId, { last: settled, beforeDownload: undefined });
}

/** Only when there is something that no backup has. */
export function isReminderDue(ledger: Ledger, cursor: string, now: number): boolean {
  const { last, firstEntriesAt, snoozedUntil = 0 } = ledger;
  if (now < snoozedUntil) return false;
  if (last) return last.cursor !== cursor && now - last.at >= REMINDER_MS;
  return firstEntriesAt !== undefined && now - firstEntriesAt >= FIRST_REMINDER_MS;
}

export function isFolderBackupDue({ lastInFolder }: Ledger, cursor: string, now: number): boolean {
  return !lastInFolder || (lastInFolder.cursor !== cursor && now - lastInFolder.at >= DAY_MS);
}
