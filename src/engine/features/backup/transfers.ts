import { DiaryError } from '../../../base/errors.ts';
import { writeZip } from '../../../formats/archive/zip-writer.ts';
import { findBackup } from '../../../formats/backup/find-backup.ts';
import type { EngineContext, Job } from '../../host/context.ts';
import { writeDownload } from '../downloads/downloads.ts';
import { downloadName } from './file-names.ts';
import { amendLedger, noteDownload } from './ledger.ts';
import { type BackupReport, makeBackup } from './make-backup.ts';
import { progressOf, type RestoreReport, restoreByMerging, restoreExactly } from './restore.ts';
import { openWithoutAsking, type UnlockedBackup, unlockBackup } from './unlock-backup.ts';

export interface BackupFile extends BackupReport {
  content: Blob;
  name: string;
}

export interface BackupPreview {
  createdAt: string;
  entryCount: number;
  trashedCount: number;
  attachmentCount: number;
  hasIndex: boolean;
  isEncrypted: boolean;
  /** False if the diary is empty, and so will become the same as the backup. */
  isMerge: boolean;
}

export async function createBackupFile(
  context: EngineContext,
  hasIndex: boolean,
  job: Job,
): Promise<BackupFile> {
  const { vault } = context;
  if (hasIndex) await (await context.open()).flushIndex();
  // With the lock on, the backup is as encrypted as the diary.
  const options = { type: 'application/zip', mayUseDisk: async () => true };
  const { content, outcome } = await writeDownload(options, (output) => {
    const make = (): ReturnType<typeof makeBackup<void>> =>
      makeBackup(vault, { hasIndex, job }, (members) => writeZip(members, output));
    // An index that is being added to cannot be copied a piece at a time.
    return hasIndex ? context.exclusively(make) : make();
  });
  const { report, cursor } = outcome;
  const { diaryId } = await (await vault.stores()).archive.identity();
  // A full disk is when a backup matters most, so failing to note it must not withhold it.
  await noteDownload(vault.device, diaryId, cursor).catch(() => undefined);
  return { ...report, content, name: downloadName(new Date()) };
}

async function openFile(
  { vault }: EngineContext,
  file: File,
  secret: string | null,
): Promise<(UnlockedBackup & { isEncrypted: boolean }) | null> {
  const found = await findBackup(file, file.name);
  const opened =
    (await openWithoutAsking(found, vault.lock)) ??
    (secret === null ? null : await unlockBackup(found, secret));
  return opened && { ...opened, isEncrypted: found.manifest.keyring !== null };
}

export async function previewBackup(
  context: EngineContext,
  file: File,
  secret: string | null,
): Promise<BackupPreview | null> {
  const opened = await openFile(context, file, secret);
  if (!opened) return null;
  const { createdAt, contents } = opened.backup;
  return {
    createdAt,
    entryCount: contents.entryCount - contents.trashedCount,
    trashedCount: contents.trashedCount,
    attachmentCount: contents.attachments.length,
    hasIndex: contents.hasIndex,
    isEncrypted: opened.isEncrypted,
    isMerge: !(await (await context.vault.stores()).archive.isEmpty()),
  };
}

export async function restoreBackup(
  context: EngineContext,
  file: File,
  secret: string | null,
  job: Job,
): Promise<RestoreReport> {
  const { vault } = context;
  const opened = await openFile(context, file, secret);
  if (!opened) throw new DiaryError('wrong-passphrase', `“${file.name}” is encrypted. Enter its passphrase.`);
  await opened.backup.verify(progressOf(job, 'Checking the backup'));
  const { archive } = await vault.stores();
  if (!(await archive.isEmpty())) return restoreByMerging(vault, opened, job);

  const report = await context.exclusively(() => restoreExactly(vault, opened, job));
  const { diaryId, cursor } = await archive.identity();
  await amendLedger(vault.device, diaryId, {
    last: { at: Date.parse(opened.backup.createdAt), cursor, isSeen: true },
  });
  return report;
}
