import { messageOf } from '../../../base/errors.ts';
import { tryLock } from '../../../base/locks.ts';
import type { Vault } from '../../../store/types.ts';
import type { Job } from '../../host/context.ts';
import { FOLDER_KEY, type Folder, mayWriteTo } from './folder-access.ts';
import { amendLedger, DAY_MS, isFolderBackupDue, readLedger } from './ledger.ts';

async function backUpToFolder(vault: Vault, folder: Folder, diaryId: string, job: Job): Promise<void> {
  try {
    const [{ makeBackup }, { pruneGenerations, writeGeneration }] = await Promise.all([
      import('./make-backup.ts'),
      import('./folder.ts'),
    ]);
    const { cursor } = await makeBackup(vault, { hasIndex: false, job }, (members) =>
      writeGeneration(folder, diaryId, members),
    );
    const last = { at: Date.now(), cursor, isSeen: true };
    await amendLedger(vault.device, diaryId, { last, lastInFolder: last, folderProblem: undefined });
    // While an entry is damaged, an older backup may hold its only good copy.
    const damaged = await (await vault.stores()).archive.noticedDamage();
    if (damaged.length === 0) await pruneGenerations(folder, diaryId);
  } catch (error) {
    if (!job.signal.aborted) await amendLedger(vault.device, diaryId, { folderProblem: messageOf(error) });
  }
}

async function runChores(vault: Vault, job: Job): Promise<void> {
  const { archive } = await vault.stores();
  if (await archive.isEmpty()) return;
  const { diaryId, cursor } = await archive.identity();
  const ledger = await readLedger(vault.device, diaryId);
  const now = Date.now();
  const folder = await vault.device.get<Folder>(FOLDER_KEY);
  if (folder && isFolderBackupDue(ledger, cursor, now) && (await mayWriteTo(folder))) {
    await backUpToFolder(vault, folder, diaryId, job);
  }
  if (now - (ledger.sweptAt ?? 0) >= DAY_MS) {
    await archive.sweepAttachments();
    await amendLedger(vault.device, diaryId, { sweptAt: now });
  }
}

/** Makes the automatic backup and clears stray files, when they are due and no other tab is at it. */
export async function keepUp(vault: Vault, job: Job): Promise<void> {
  const release = await tryLock('whenabouts-backup');
  if (release) await runChores(vault, job).finally(release);
}
