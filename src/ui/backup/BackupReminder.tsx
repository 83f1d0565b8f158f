import type { ReactNode } from 'react';
import { Deferred } from '../kit/Deferred.tsx';
import { lazyPart } from '../kit/lazy-part.ts';
import { useBackupStatus } from './use-backup-status.ts';

const DamageNotice = lazyPart(async () => (await import('./DamageNotice.tsx')).DamageNotice);
const DamagedRecordsNotice = lazyPart(
  async () => (await import('./DamagedRecordsNotice.tsx')).DamagedRecordsNotice,
);
const FolderNotice = lazyPart(async () => (await import('./FolderNotice.tsx')).FolderNotice);
const DueNotice = lazyPart(async () => (await import('./DueNotice.tsx')).DueNotice);

/** Whatever about the diary's safety needs the user. Most days that is nothing, and no more code loads. */
export function BackupReminder(): ReactNode {
  const { data: status } = useBackupStatus();
  if (!status) return null;
  const { folder } = status;
  const isFolderStuck = folder !== null && folder.isDue && (!folder.isAllowed || folder.problem !== null);
  return (
    <Deferred>
      {status.damagedCount > 0 && <DamageNotice count={status.damagedCount} />}
      {status.damagedRecords.length > 0 && <DamagedRecordsNotice collections={status.damagedRecords} />}
      {isFolderStuck && <FolderNotice folder={folder} />}
      {status.isReminderDue && !isFolderStuck && <DueNotice lastBackupAt={status.lastBackupAt} />}
    </Deferred>
  );
}
