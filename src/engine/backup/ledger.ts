import type { DeviceStore } from '../../store/types.ts';

export const DAY_MS = 86_400_000;
const FIRST_REMINDER_MS = 3 * DAY_MS;
const REMINDER_MS = 14 * DAY_MS;
export const SNOOZE_MS = 7 * DAY_MS;

/** A backup that was made. Instants are epoch milliseconds. */
export interface Stamp {
  at: number;
  cursor: string;
}

/** What this device remembers of one diary's backups. It says nothing of what is in the diary. */
export interface Ledger {
  diaryId: string;
  firstEntriesAt?: number;
  last?: Stamp;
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
